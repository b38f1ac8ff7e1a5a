package arm

import (
	xpv2 "github.com/crossplane/crossplane/apis/v2/core/v2"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"armature.example/interop/apis/v1alpha1"
)

// Endpoints say where the emulator is. They have no default.
type Endpoints struct {
	ResourceManager string `json:"resourceManager"`
	Authority       string `json:"authority"`
	CABundle        string `json:"caBundle"`
}

// ConfigSpec is the spec of a config.
type ConfigSpec struct {
	Credentials v1alpha1.Credentials `json:"credentials"`
	Endpoints   Endpoints            `json:"endpoints"`
}

// A ClusterProviderConfig serves the managed resources of any namespace.
type ClusterProviderConfig struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata,omitempty"`

	Spec   ConfigSpec                `json:"spec"`
	Status xpv2.ProviderConfigStatus `json:"status,omitempty"`
}

// ClusterProviderConfigList is a list of ClusterProviderConfigs.
type ClusterProviderConfigList struct {
	metav1.TypeMeta `json:",inline"`
	metav1.ListMeta `json:"metadata,omitempty"`

	Items []ClusterProviderConfig `json:"items"`
}
