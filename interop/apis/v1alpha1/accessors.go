package v1alpha1

// The methods by which crossplane-runtime reads and writes the standard fields.

import (
	"github.com/crossplane/crossplane-runtime/v2/pkg/resource"
	xpv2 "github.com/crossplane/crossplane/apis/v2/core/v2"
)

func (q *Queue) GetCondition(t xpv2.ConditionType) xpv2.Condition { return q.Status.GetCondition(t) }
func (q *Queue) SetConditions(all ...xpv2.Condition)              { q.Status.SetConditions(all...) }

func (q *Queue) GetManagementPolicies() xpv2.ManagementPolicies  { return q.Spec.ManagementPolicies }
func (q *Queue) SetManagementPolicies(v xpv2.ManagementPolicies) { q.Spec.ManagementPolicies = v }

func (q *Queue) GetProviderConfigReference() *xpv2.ProviderConfigReference {
	return q.Spec.ProviderConfigReference
}
func (q *Queue) SetProviderConfigReference(v *xpv2.ProviderConfigReference) {
	q.Spec.ProviderConfigReference = v
}

func (q *Queue) GetWriteConnectionSecretToReference() *xpv2.LocalSecretReference {
	return q.Spec.WriteConnectionSecretToReference
}
func (q *Queue) SetWriteConnectionSecretToReference(v *xpv2.LocalSecretReference) {
	q.Spec.WriteConnectionSecretToReference = v
}

func (q *Queue) GetLastHandledReconcileAt() string  { return q.Status.LastHandledReconcileAt }
func (q *Queue) SetLastHandledReconcileAt(v string) { q.Status.LastHandledReconcileAt = v }

func (c *ProviderConfig) GetCondition(t xpv2.ConditionType) xpv2.Condition {
	return c.Status.GetCondition(t)
}
func (c *ProviderConfig) SetConditions(all ...xpv2.Condition) { c.Status.SetConditions(all...) }

func (c *ProviderConfig) GetUsers() int64  { return c.Status.Users }
func (c *ProviderConfig) SetUsers(v int64) { c.Status.Users = v }

func (c *ClusterProviderConfig) GetCondition(t xpv2.ConditionType) xpv2.Condition {
	return c.Status.GetCondition(t)
}
func (c *ClusterProviderConfig) SetConditions(all ...xpv2.Condition) { c.Status.SetConditions(all...) }

func (c *ClusterProviderConfig) GetUsers() int64  { return c.Status.Users }
func (c *ClusterProviderConfig) SetUsers(v int64) { c.Status.Users = v }

func (u *ProviderConfigUsage) GetProviderConfigReference() xpv2.ProviderConfigReference {
	return u.ProviderConfigReference
}
func (u *ProviderConfigUsage) SetProviderConfigReference(v xpv2.ProviderConfigReference) {
	u.ProviderConfigReference = v
}

func (u *ProviderConfigUsage) GetResourceReference() xpv2.TypedReference  { return u.ResourceReference }
func (u *ProviderConfigUsage) SetResourceReference(v xpv2.TypedReference) { u.ResourceReference = v }

func (l *QueueList) GetItems() []resource.Managed {
	items := make([]resource.Managed, len(l.Items))
	for i := range l.Items {
		items[i] = &l.Items[i]
	}
	return items
}

func (l *ProviderConfigUsageList) GetItems() []resource.ProviderConfigUsage {
	items := make([]resource.ProviderConfigUsage, len(l.Items))
	for i := range l.Items {
		items[i] = &l.Items[i]
	}
	return items
}
