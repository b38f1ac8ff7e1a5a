// Package config counts the users of provider configs, and reads their credentials.
package config

import (
	"context"

	"github.com/crossplane/crossplane-runtime/v2/pkg/controller"
	"github.com/crossplane/crossplane-runtime/v2/pkg/errors"
	"github.com/crossplane/crossplane-runtime/v2/pkg/event"
	"github.com/crossplane/crossplane-runtime/v2/pkg/ratelimiter"
	"github.com/crossplane/crossplane-runtime/v2/pkg/reconciler/providerconfig"
	"github.com/crossplane/crossplane-runtime/v2/pkg/resource"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"sigs.k8s.io/controller-runtime/pkg/builder"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/manager"

	"armature.example/interop/apis/v1alpha1"
)

// Setup adds a controller for each kind of config.
func Setup(mgr manager.Manager, o controller.Options) error {
	return errors.Join(
		SetupKind(mgr, o, v1alpha1.GroupVersion.WithKind(v1alpha1.ProviderConfigKind), &v1alpha1.ProviderConfig{}),
		SetupKind(mgr, o, v1alpha1.GroupVersion.WithKind(v1alpha1.ClusterProviderConfigKind), &v1alpha1.ClusterProviderConfig{}),
	)
}

// SetupKind adds the controller of one kind of config, whose usages are in the same group.
func SetupKind(mgr manager.Manager, o controller.Options, kind schema.GroupVersionKind, config client.Object) error {
	kinds := resource.ProviderConfigKinds{
		Config:    kind,
		Usage:     kind.GroupVersion().WithKind(v1alpha1.UsageKind),
		UsageList: kind.GroupVersion().WithKind(v1alpha1.UsageKind + "List"),
	}
	name := providerconfig.ControllerName(kinds.Config.GroupKind().String())
	r := providerconfig.NewReconciler(mgr, kinds,
		providerconfig.WithLogger(o.Logger.WithValues("controller", name)),
		providerconfig.WithRecorder(event.NewAPIRecorder(mgr.GetEventRecorderFor(name))),
	)
	return builder.ControllerManagedBy(mgr).
		Named(name).
		WithOptions(o.ForControllerRuntime()).
		For(config).
		Watches(&v1alpha1.ProviderConfigUsage{}, &resource.EnqueueRequestForProviderConfig{Kind: kind.Kind}).
		Complete(ratelimiter.NewReconciler(name, r, o.GlobalRateLimiter))
}

// Credentials records that the managed resource uses its config, and returns that config's credentials.
func Credentials(ctx context.Context, kube client.Client, mg resource.ModernManaged) ([]byte, error) {
	if err := resource.NewProviderConfigUsageTracker(kube, &v1alpha1.ProviderConfigUsage{}).Track(ctx, mg); err != nil {
		return nil, errors.Wrap(err, "cannot track ProviderConfig usage")
	}
	c, err := locate(ctx, kube, mg)
	if err != nil {
		return nil, errors.Wrap(err, "cannot get provider config")
	}
	data, err := resource.CommonCredentialExtractor(ctx, c.Source, kube, c.CommonCredentialSelectors)
	return data, errors.Wrap(err, "cannot get credentials")
}

func locate(ctx context.Context, kube client.Client, mg resource.ModernManaged) (v1alpha1.Credentials, error) {
	switch ref := mg.GetProviderConfigReference(); ref.Kind {
	case v1alpha1.ClusterProviderConfigKind:
		var config v1alpha1.ClusterProviderConfig
		err := kube.Get(ctx, client.ObjectKey{Name: ref.Name}, &config)
		return config.Spec.Credentials, err
	case v1alpha1.ProviderConfigKind:
		var config v1alpha1.ProviderConfig
		err := kube.Get(ctx, client.ObjectKey{Namespace: mg.GetNamespace(), Name: ref.Name}, &config)
		// A namespace may read only its own Secrets.
		if secret := config.Spec.Credentials.SecretRef; secret != nil {
			secret.Namespace = mg.GetNamespace()
		}
		return config.Spec.Credentials, err
	default:
		return v1alpha1.Credentials{}, errors.Errorf("unknown kind %q", ref.Kind)
	}
}
