// Package armresource reconciles ArmResources in the conventional way: a GET for each poll, and crossplane-runtime's
// own backoff and reference resolution. It knows the types of the benchmark's mix, and is not for real subscriptions.
package armresource

import (
	"context"
	"encoding/json"
	"sync"

	"github.com/crossplane/crossplane-runtime/v2/pkg/controller"
	"github.com/crossplane/crossplane-runtime/v2/pkg/errors"
	"github.com/crossplane/crossplane-runtime/v2/pkg/event"
	"github.com/crossplane/crossplane-runtime/v2/pkg/ratelimiter"
	"github.com/crossplane/crossplane-runtime/v2/pkg/reconciler/managed"
	"github.com/crossplane/crossplane-runtime/v2/pkg/resource"
	"sigs.k8s.io/controller-runtime/pkg/builder"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/handler"
	"sigs.k8s.io/controller-runtime/pkg/manager"
	"sigs.k8s.io/controller-runtime/pkg/source"

	"armature.example/interop/apis/arm"
	"armature.example/interop/apis/v1alpha1"
	"armature.example/interop/internal/armapi"
	"armature.example/interop/internal/config"
)

// SetupConfig adds the controller that counts the users of configs.
func SetupConfig(mgr manager.Manager, o controller.Options) error {
	kind := arm.GroupVersion.WithKind(v1alpha1.ClusterProviderConfigKind)
	return config.SetupKind(mgr, o, kind, &arm.ClusterProviderConfig{})
}

// Setup adds the controller.
func Setup(mgr manager.Manager, o controller.Options) error {
	kind := arm.GroupVersion.WithKind(arm.ResourceKind)
	name := managed.ControllerName(kind.GroupKind().String())
	writes := newWrites()
	r := managed.NewReconciler(mgr, resource.ManagedKind(kind),
		managed.WithTypedExternalConnector[*arm.ArmResource](&connector{kube: mgr.GetClient(), writes: writes}),
		// The name is known beforehand and Observe knows of a running create, so a failed one is retried without delay.
		managed.WithDeterministicExternalName(true),
		managed.WithCreationGracePeriod(0),
		managed.WithManagementPolicies(),
		managed.WithTimeout(timeout),
		managed.WithPollInterval(o.PollInterval),
		managed.WithPollJitterHook(o.PollInterval/20),
		managed.WithLogger(o.Logger.WithValues("controller", name)),
		managed.WithRecorder(event.NewAPIRecorder(mgr.GetEventRecorderFor(name))),
	)
	return builder.ControllerManagedBy(mgr).
		Named(name).
		WithOptions(o.ForControllerRuntime()).
		WithEventFilter(resource.DesiredStateChanged()).
		For(&arm.ArmResource{}).
		WatchesRawSource(source.Channel(writes.ended, &handler.EnqueueRequestForObject{})).
		Complete(ratelimiter.NewReconciler(name, r, o.GlobalRateLimiter))
}

type connector struct {
	kube   client.Client
	writes *writes
	// clients holds an *armapi.Client for each armapi.Account.
	clients sync.Map
}

func (c *connector) Connect(ctx context.Context, r *arm.ArmResource) (managed.TypedExternalClient[*arm.ArmResource], error) {
	if err := resource.NewProviderConfigUsageTracker(c.kube, &v1alpha1.ProviderConfigUsage{}).Track(ctx, r); err != nil {
		return nil, errors.Wrap(err, "cannot track ProviderConfig usage")
	}
	account, err := c.account(ctx, r.GetProviderConfigReference().Name)
	if err != nil {
		return nil, errors.Wrap(err, "cannot get credentials")
	}
	api, known := c.clients.Load(account)
	if !known {
		api, _ = c.clients.LoadOrStore(account, armapi.New(account))
	}
	return &external{api: api.(*armapi.Client), writes: c.writes, address: addressOf(r, account.SubscriptionID)}, nil
}

func (c *connector) account(ctx context.Context, configName string) (account armapi.Account, err error) {
	var found arm.ClusterProviderConfig
	if err := c.kube.Get(ctx, client.ObjectKey{Name: configName}, &found); err != nil {
		return account, err
	}
	credentials, at := found.Spec.Credentials, found.Spec.Endpoints
	data, err := resource.CommonCredentialExtractor(ctx, credentials.Source, c.kube, credentials.CommonCredentialSelectors)
	if err == nil {
		err = json.Unmarshal(data, &account)
	}
	account.ResourceManager, account.Authority, account.CABundle = at.ResourceManager, at.Authority, at.CABundle
	return account, err
}
