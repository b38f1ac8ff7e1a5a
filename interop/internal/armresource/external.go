package armresource

import (
	"context"
	"encoding/json"
	"net/http"

	"github.com/crossplane/crossplane-runtime/v2/pkg/errors"
	"github.com/crossplane/crossplane-runtime/v2/pkg/reconciler/managed"
	xpv2 "github.com/crossplane/crossplane/apis/v2/core/v2"
	"k8s.io/apimachinery/pkg/runtime"

	"armature.example/interop/apis/arm"
	"armature.example/interop/internal/armapi"
)

// external serves one pass.
type external struct {
	address
	api          *armapi.Client
	writes       *writes
	wanted, live any
}

func (e *external) Observe(ctx context.Context, r *arm.ArmResource) (managed.ExternalObservation, error) {
	if isRunning, err := e.writes.state(r); isRunning || err != nil {
		return managed.ExternalObservation{ResourceExists: true, ResourceUpToDate: true}, err
	}
	body, err := e.api.Call(ctx, http.MethodGet, e.id, e.apiVersion)
	if errors.Is(err, armapi.ErrNotFound) {
		return managed.ExternalObservation{}, nil
	}
	if err == nil {
		err = errors.Join(json.Unmarshal(r.Spec.ForProvider.Body.Raw, &e.wanted), json.Unmarshal(body, &e.live))
	}
	if err != nil {
		return managed.ExternalObservation{}, err
	}

	r.Status.AtProvider = &runtime.RawExtension{Raw: body}
	if !armapi.Succeeded(body) {
		r.SetConditions(xpv2.Unavailable())
		return managed.ExternalObservation{ResourceExists: true, ResourceUpToDate: armapi.Busy(body)}, nil
	}
	r.SetConditions(xpv2.Available())
	details, err := e.keys(ctx, r)
	upToDate := satisfied(e.wanted, e.live)
	return managed.ExternalObservation{ResourceExists: true, ResourceUpToDate: upToDate, ConnectionDetails: details}, err
}

func (e *external) Create(_ context.Context, r *arm.ArmResource) (managed.ExternalCreation, error) {
	e.write(r, http.MethodPut, r.Spec.ForProvider.Body.DeepCopy().Raw)
	return managed.ExternalCreation{}, nil
}

func (e *external) Update(_ context.Context, r *arm.ArmResource) (managed.ExternalUpdate, error) {
	body, err := json.Marshal(overlay(e.wanted, e.live))
	if err == nil {
		e.write(r, http.MethodPut, body)
	}
	return managed.ExternalUpdate{}, err
}

func (e *external) Delete(_ context.Context, r *arm.ArmResource) (managed.ExternalDelete, error) {
	isRunning, err := e.writes.state(r)
	if !isRunning && err == nil {
		e.write(r, http.MethodDelete, nil)
	}
	return managed.ExternalDelete{}, err
}

func (e *external) Disconnect(context.Context) error {
	return nil
}

func (e *external) write(r *arm.ArmResource, method string, body []byte) {
	e.writes.start(r, e.turn, func(ctx context.Context) error {
		return e.api.Write(ctx, method, e.id, e.apiVersion, body)
	})
}

func (e *external) keys(ctx context.Context, r *arm.ArmResource) (managed.ConnectionDetails, error) {
	if r.GetWriteConnectionSecretToReference() == nil || e.armType != "Microsoft.Storage/storageAccounts" {
		return nil, nil
	}
	body, err := e.api.Call(ctx, http.MethodPost, e.id+"/listKeys", e.apiVersion)
	if err != nil {
		return nil, errors.Wrap(err, "cannot list keys")
	}
	var listed struct {
		Keys []struct{ KeyName, Value string }
	}
	err = json.Unmarshal(body, &listed)
	details := managed.ConnectionDetails{}
	for _, key := range listed.Keys {
		details[key.KeyName] = []byte(key.Value)
	}
	return details, errors.Wrap(err, "cannot parse keys")
}
