package arm

import (
	"context"
	"encoding/json"

	"github.com/crossplane/crossplane-runtime/v2/pkg/errors"
	"github.com/crossplane/crossplane-runtime/v2/pkg/reference"
	"github.com/crossplane/crossplane-runtime/v2/pkg/resource"
	xpv2 "github.com/crossplane/crossplane/apis/v2/core/v2"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

// Parameters say what a resource is, and where it sits.
type Parameters struct {
	// Type is the ARM type, an @, and the API version.
	Type string `json:"type"`

	ParentID             string                    `json:"parentId,omitempty"`
	ParentIDRef          *xpv2.NamespacedReference `json:"parentIdRef,omitempty"`
	ResourceGroupName    string                    `json:"resourceGroupName,omitempty"`
	ResourceGroupNameRef *xpv2.NamespacedReference `json:"resourceGroupNameRef,omitempty"`

	Body runtime.RawExtension `json:"body"`
}

// ResourceSpec is the desired state of an ArmResource.
type ResourceSpec struct {
	xpv2.ManagedResourceSpec `json:",inline"`

	ForProvider Parameters `json:"forProvider"`
}

// ResourceStatus is the observed state of an ArmResource.
type ResourceStatus struct {
	xpv2.ManagedResourceStatus `json:",inline"`

	AtProvider *runtime.RawExtension `json:"atProvider,omitempty"`
}

// An ArmResource is an Azure resource of any type.
type ArmResource struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata,omitempty"`

	Spec   ResourceSpec   `json:"spec"`
	Status ResourceStatus `json:"status,omitempty"`
}

// ArmResourceList is a list of ArmResources.
type ArmResourceList struct {
	metav1.TypeMeta `json:",inline"`
	metav1.ListMeta `json:"metadata,omitempty"`

	Items []ArmResource `json:"items"`
}

// ResolveReferences fills in the group's name and the parent's ID.
func (r *ArmResource) ResolveReferences(ctx context.Context, kube client.Reader) error {
	resolve := func(field string, value *string, ref *xpv2.NamespacedReference, extract reference.ExtractValueFn) error {
		found, err := reference.NewAPINamespacedResolver(kube, r).Resolve(ctx, reference.NamespacedResolutionRequest{
			CurrentValue: *value,
			Reference:    ref,
			To:           reference.To{Managed: &ArmResource{}, List: &ArmResourceList{}},
			Extract:      extract,
			Namespace:    r.GetNamespace(),
		})
		if err == nil {
			*value = found.ResolvedValue
		}
		return errors.Wrap(err, "spec.forProvider."+field)
	}
	p := &r.Spec.ForProvider
	return errors.Join(
		resolve("resourceGroupName", &p.ResourceGroupName, p.ResourceGroupNameRef, reference.ExternalName()),
		resolve("parentId", &p.ParentID, p.ParentIDRef, observedID),
	)
}

func observedID(mg resource.Managed) string {
	var observed struct{ ID string }
	if at := mg.(*ArmResource).Status.AtProvider; at == nil || json.Unmarshal(at.Raw, &observed) != nil {
		return ""
	}
	return observed.ID
}
