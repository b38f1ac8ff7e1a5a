package queue

import (
	"context"

	"github.com/crossplane/crossplane-runtime/v2/pkg/errors"
	"github.com/crossplane/crossplane-runtime/v2/pkg/meta"
	"github.com/crossplane/crossplane-runtime/v2/pkg/reconciler/managed"
	"github.com/crossplane/crossplane-runtime/v2/pkg/resource"
	xpv2 "github.com/crossplane/crossplane/apis/v2/core/v2"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"armature.example/interop/apis/v1alpha1"
	"armature.example/interop/internal/queueapi"
)

type external struct {
	kube client.Client
	api  queueapi.Client
}

func (e *external) Observe(ctx context.Context, q *v1alpha1.Queue) (managed.ExternalObservation, error) {
	id := meta.GetExternalName(q)
	if id == "" {
		return managed.ExternalObservation{}, nil
	}
	live, err := e.api.Get(ctx, id)
	if err != nil {
		return managed.ExternalObservation{}, resource.Ignore(isNotFound, err)
	}

	q.Status.AtProvider = v1alpha1.QueueObservation{ID: live.ID, URL: live.URL}
	q.SetConditions(xpv2.Available())
	p := q.Spec.ForProvider
	return managed.ExternalObservation{
		ResourceExists: true,
		ResourceUpToDate: p.Region == live.Region &&
			satisfied(p.RetentionDays, live.RetentionDays) &&
			satisfied(p.Description, live.Description) &&
			satisfied(p.DeadLetterQueueID, live.DeadLetterQueueID),
		ConnectionDetails: managed.ConnectionDetails{"url": []byte(live.URL)},
	}, nil
}

func (e *external) Create(ctx context.Context, q *v1alpha1.Queue) (managed.ExternalCreation, error) {
	settings, err := e.settings(ctx, q)
	if err != nil {
		return managed.ExternalCreation{}, err
	}
	created, err := e.api.Create(ctx, settings)
	if err != nil {
		return managed.ExternalCreation{}, err
	}
	meta.SetExternalName(q, created.ID)
	details := managed.ConnectionDetails{"url": []byte(created.URL), "accessKey": []byte(created.AccessKey)}
	return managed.ExternalCreation{ConnectionDetails: details}, nil
}

func (e *external) Update(ctx context.Context, q *v1alpha1.Queue) (managed.ExternalUpdate, error) {
	settings, err := e.settings(ctx, q)
	if err != nil {
		return managed.ExternalUpdate{}, err
	}
	return managed.ExternalUpdate{}, e.api.Update(ctx, meta.GetExternalName(q), settings)
}

func (e *external) Delete(ctx context.Context, q *v1alpha1.Queue) (managed.ExternalDelete, error) {
	return managed.ExternalDelete{}, resource.Ignore(isNotFound, e.api.Delete(ctx, meta.GetExternalName(q)))
}

func (e *external) Disconnect(context.Context) error {
	return nil
}

func (e *external) settings(ctx context.Context, q *v1alpha1.Queue) (queueapi.Settings, error) {
	p := q.Spec.ForProvider
	s := queueapi.Settings{
		Region:            p.Region,
		RetentionDays:     p.RetentionDays,
		Description:       p.Description,
		DeadLetterQueueID: p.DeadLetterQueueID,
	}
	if p.PasswordSecretRef == nil {
		return s, nil
	}
	ref := p.PasswordSecretRef.ToSecretKeySelector(q.GetNamespace())
	password, err := resource.ExtractSecret(ctx, e.kube, xpv2.CommonCredentialSelectors{SecretRef: ref})
	s.Password = new(string(password))
	return s, errors.Wrap(err, "cannot get password")
}

func satisfied[T comparable](wanted, live *T) bool {
	return wanted == nil || (live != nil && *wanted == *live)
}

func isNotFound(err error) bool {
	return errors.Is(err, queueapi.ErrNotFound)
}
