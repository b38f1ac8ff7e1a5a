package arm

import "k8s.io/apimachinery/pkg/runtime"

// DeepCopyObject returns a copy that shares nothing with r.
func (r *ArmResource) DeepCopyObject() runtime.Object {
	out := *r
	r.ObjectMeta.DeepCopyInto(&out.ObjectMeta)
	r.Spec.ManagedResourceSpec.DeepCopyInto(&out.Spec.ManagedResourceSpec)
	r.Spec.ForProvider.Body.DeepCopyInto(&out.Spec.ForProvider.Body)
	out.Spec.ForProvider.ParentIDRef = r.Spec.ForProvider.ParentIDRef.DeepCopy()
	out.Spec.ForProvider.ResourceGroupNameRef = r.Spec.ForProvider.ResourceGroupNameRef.DeepCopy()
	r.Status.ManagedResourceStatus.DeepCopyInto(&out.Status.ManagedResourceStatus)
	out.Status.AtProvider = r.Status.AtProvider.DeepCopy()
	return &out
}

// DeepCopyObject returns a copy that shares nothing with c.
func (c *ClusterProviderConfig) DeepCopyObject() runtime.Object {
	out := *c
	c.ObjectMeta.DeepCopyInto(&out.ObjectMeta)
	c.Spec.Credentials.DeepCopyInto(&out.Spec.Credentials)
	c.Status.DeepCopyInto(&out.Status)
	return &out
}

// DeepCopyObject returns a copy that shares nothing with l.
func (l *ArmResourceList) DeepCopyObject() runtime.Object {
	return &ArmResourceList{TypeMeta: l.TypeMeta, ListMeta: *l.ListMeta.DeepCopy(), Items: copies(l.Items)}
}

// DeepCopyObject returns a copy that shares nothing with l.
func (l *ClusterProviderConfigList) DeepCopyObject() runtime.Object {
	return &ClusterProviderConfigList{TypeMeta: l.TypeMeta, ListMeta: *l.ListMeta.DeepCopy(), Items: copies(l.Items)}
}

func copies[T any, P interface {
	*T
	runtime.Object
}](items []T) []T {
	out := make([]T, len(items))
	for i := range items {
		out[i] = *P(&items[i]).DeepCopyObject().(P)
	}
	return out
}
