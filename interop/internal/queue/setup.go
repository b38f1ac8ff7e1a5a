// Package queue reconciles Queues.
package queue

import (
	"context"
	"encoding/json"

	"github.com/crossplane/crossplane-runtime/v2/pkg/controller"
	"github.com/crossplane/crossplane-runtime/v2/pkg/errors"
	"github.com/crossplane/crossplane-runtime/v2/pkg/event"
	"github.com/crossplane/crossplane-runtime/v2/pkg/ratelimiter"
	"github.com/crossplane/crossplane-runtime/v2/pkg/reconciler/managed"
	"github.com/crossplane/crossplane-runtime/v2/pkg/resource"
	"sigs.k8s.io/controller-runtime/pkg/builder"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/manager"

	"armature.example/interop/apis/v1alpha1"
	"armature.example/interop/internal/config"
)

// Setup adds the controller.
func Setup(mgr manager.Manager, o controller.Options) error {
	kind := v1alpha1.GroupVersion.WithKind(v1alpha1.QueueKind)
	name := managed.ControllerName(kind.GroupKind().String())
	r := managed.NewReconciler(mgr, resource.ManagedKind(kind),
		managed.WithTypedExternalConnector[*v1alpha1.Queue](connector{mgr.GetClient()}),
		// The service chooses the ID, so the object's name must not become the external name.
		managed.WithInitializers(),
		managed.WithManagementPolicies(),
		managed.WithPollInterval(o.PollInterval),
		managed.WithLogger(o.Logger.WithValues("controller", name)),
		managed.WithRecorder(event.NewAPIRecorder(mgr.GetEventRecorderFor(name))),
	)
	return builder.ControllerManagedBy(mgr).
		Named(name).
		WithOptions(o.ForControllerRuntime()).
		WithEventFilter(resource.DesiredStateChanged()).
		For(&v1alpha1.Queue{}).
		Complete(ratelimiter.NewReconciler(name, r, o.GlobalRateLimiter))
}

type connector struct {
	kube client.Client
}

func (c connector) Connect(ctx context.Context, q *v1alpha1.Queue) (managed.TypedExternalClient[*v1alpha1.Queue], error) {
	credentials, err := config.Credentials(ctx, c.kube, q)
	if err != nil {
		return nil, err
	}
	e := &external{kube: c.kube}
	if err := json.Unmarshal(credentials, &e.api); err != nil {
		return nil, errors.Wrap(err, "cannot parse credentials")
	}
	return e, nil
}
