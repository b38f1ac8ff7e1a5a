package arm

// The methods by which crossplane-runtime reads and writes the standard fields.

import (
	"github.com/crossplane/crossplane-runtime/v2/pkg/resource"
	xpv2 "github.com/crossplane/crossplane/apis/v2/core/v2"
)

func (r *ArmResource) GetCondition(t xpv2.ConditionType) xpv2.Condition {
	return r.Status.GetCondition(t)
}
func (r *ArmResource) SetConditions(all ...xpv2.Condition) { r.Status.SetConditions(all...) }

func (r *ArmResource) GetManagementPolicies() xpv2.ManagementPolicies {
	return r.Spec.ManagementPolicies
}
func (r *ArmResource) SetManagementPolicies(v xpv2.ManagementPolicies) { r.Spec.ManagementPolicies = v }

func (r *ArmResource) GetProviderConfigReference() *xpv2.ProviderConfigReference {
	return r.Spec.ProviderConfigReference
}
func (r *ArmResource) SetProviderConfigReference(v *xpv2.ProviderConfigReference) {
	r.Spec.ProviderConfigReference = v
}

func (r *ArmResource) GetWriteConnectionSecretToReference() *xpv2.LocalSecretReference {
	return r.Spec.WriteConnectionSecretToReference
}
func (r *ArmResource) SetWriteConnectionSecretToReference(v *xpv2.LocalSecretReference) {
	r.Spec.WriteConnectionSecretToReference = v
}

func (r *ArmResource) GetLastHandledReconcileAt() string  { return r.Status.LastHandledReconcileAt }
func (r *ArmResource) SetLastHandledReconcileAt(v string) { r.Status.LastHandledReconcileAt = v }

func (c *ClusterProviderConfig) GetCondition(t xpv2.ConditionType) xpv2.Condition {
	return c.Status.GetCondition(t)
}
func (c *ClusterProviderConfig) SetConditions(all ...xpv2.Condition) { c.Status.SetConditions(all...) }

func (c *ClusterProviderConfig) GetUsers() int64  { return c.Status.Users }
func (c *ClusterProviderConfig) SetUsers(v int64) { c.Status.Users = v }

func (l *ArmResourceList) GetItems() []resource.Managed {
	items := make([]resource.Managed, len(l.Items))
	for i := range l.Items {
		items[i] = &l.Items[i]
	}
	return items
}
