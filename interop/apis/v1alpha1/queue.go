package v1alpha1

import (
	"context"

	"github.com/crossplane/crossplane-runtime/v2/pkg/errors"
	"github.com/crossplane/crossplane-runtime/v2/pkg/reference"
	xpv2 "github.com/crossplane/crossplane/apis/v2/core/v2"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

// QueueParameters are the settings of a queue.
type QueueParameters struct {
	Region string `json:"region"`
	// +kubebuilder:default=7
	RetentionDays             *int64                       `json:"retentionDays,omitempty"`
	Description               *string                      `json:"description,omitempty"`
	PasswordSecretRef         *xpv2.LocalSecretKeySelector `json:"passwordSecretRef,omitempty"`
	DeadLetterQueueID         *string                      `json:"deadLetterQueueId,omitempty"`
	DeadLetterQueueIDRef      *xpv2.NamespacedReference    `json:"deadLetterQueueIdRef,omitempty"`
	DeadLetterQueueIDSelector *xpv2.NamespacedSelector     `json:"deadLetterQueueIdSelector,omitempty"`
}

// QueueObservation is what the service says of a queue.
type QueueObservation struct {
	ID  string `json:"id,omitempty"`
	URL string `json:"url,omitempty"`
}

// QueueSpec is the desired state of a Queue.
type QueueSpec struct {
	xpv2.ManagedResourceSpec `json:",inline"`

	ForProvider QueueParameters `json:"forProvider"`
}

// QueueStatus is the observed state of a Queue.
type QueueStatus struct {
	xpv2.ManagedResourceStatus `json:",inline"`

	AtProvider QueueObservation `json:"atProvider,omitempty"`
}

// A Queue is a managed resource whose external name is chosen by the service.
//
// +kubebuilder:object:root=true
// +kubebuilder:subresource:status
// +kubebuilder:resource:categories={crossplane,managed,queues}
type Queue struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata,omitempty"`

	Spec   QueueSpec   `json:"spec"`
	Status QueueStatus `json:"status,omitempty"`
}

// QueueList is a list of Queues.
//
// +kubebuilder:object:root=true
type QueueList struct {
	metav1.TypeMeta `json:",inline"`
	metav1.ListMeta `json:"metadata,omitempty"`

	Items []Queue `json:"items"`
}

// ResolveReferences fills in the dead-letter queue's ID.
func (q *Queue) ResolveReferences(ctx context.Context, kube client.Reader) error {
	p := &q.Spec.ForProvider
	found, err := reference.NewAPINamespacedResolver(kube, q).Resolve(ctx, reference.NamespacedResolutionRequest{
		CurrentValue: reference.FromPtrValue(p.DeadLetterQueueID),
		Reference:    p.DeadLetterQueueIDRef,
		Selector:     p.DeadLetterQueueIDSelector,
		To:           reference.To{Managed: &Queue{}, List: &QueueList{}},
		Extract:      reference.ExternalName(),
		Namespace:    q.GetNamespace(),
	})
	if err != nil {
		return errors.Wrap(err, "spec.forProvider.deadLetterQueueId")
	}
	p.DeadLetterQueueID = reference.ToPtrValue(found.ResolvedValue)
	p.DeadLetterQueueIDRef = found.ResolvedReference
	return nil
}
