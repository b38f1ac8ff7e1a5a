// Package arm holds as much of Armature's own API as the benchmark uses. The CRDs are Armature's, so that both
// providers cost the API server the same for each write.
package arm

import (
	"k8s.io/apimachinery/pkg/runtime/schema"
	"sigs.k8s.io/controller-runtime/pkg/scheme"

	"armature.example/interop/apis/v1alpha1"
)

// GroupVersion is that of every kind in this package.
var GroupVersion = schema.GroupVersion{Group: "arm.m.crossplane.io", Version: "v1beta1"}

// ResourceKind is the name of the one managed kind.
const ResourceKind = "ArmResource"

// AddToScheme registers the kinds. A usage is the same in every provider, so its type is borrowed.
var AddToScheme = (&scheme.Builder{GroupVersion: GroupVersion}).Register(
	&ArmResource{}, &ArmResourceList{},
	&ClusterProviderConfig{}, &ClusterProviderConfigList{},
	&v1alpha1.ProviderConfigUsage{}, &v1alpha1.ProviderConfigUsageList{},
).AddToScheme
