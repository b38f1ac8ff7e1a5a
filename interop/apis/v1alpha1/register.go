// Package v1alpha1 holds the kinds of the queues provider.
//
// +kubebuilder:object:generate=true
// +groupName=queues.example.org
// +versionName=v1alpha1
package v1alpha1

//go:generate go run sigs.k8s.io/controller-tools/cmd/controller-gen@v0.20.0 object crd:maxDescLen=0 paths=. output:crd:dir=../../crds
//go:generate npx prettier --write ../../crds

import (
	"k8s.io/apimachinery/pkg/runtime/schema"
	"sigs.k8s.io/controller-runtime/pkg/scheme"
)

// GroupVersion is that of every kind in this package.
var GroupVersion = schema.GroupVersion{Group: "queues.example.org", Version: "v1alpha1"}

// The names of the kinds.
const (
	QueueKind                 = "Queue"
	ProviderConfigKind        = "ProviderConfig"
	ClusterProviderConfigKind = "ClusterProviderConfig"
	UsageKind                 = "ProviderConfigUsage"
)

// AddToScheme registers the kinds.
var AddToScheme = (&scheme.Builder{GroupVersion: GroupVersion}).Register(
	&Queue{}, &QueueList{},
	&ProviderConfig{}, &ProviderConfigList{},
	&ClusterProviderConfig{}, &ClusterProviderConfigList{},
	&ProviderConfigUsage{}, &ProviderConfigUsageList{},
).AddToScheme
