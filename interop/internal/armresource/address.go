package armresource

import (
	"path"
	"strings"

	"github.com/crossplane/crossplane-runtime/v2/pkg/meta"

	"armature.example/interop/apis/arm"
)

type address struct {
	armType, apiVersion, id string
	// turn is shared by the resources that Azure lets be written only one at a time.
	turn string
}

func addressOf(r *arm.ArmResource, subscriptionID string) address {
	p, name := r.Spec.ForProvider, meta.GetExternalName(r)
	armType, apiVersion, _ := strings.Cut(p.Type, "@")
	groups := "/subscriptions/" + subscriptionID + "/resourceGroups"

	var id string
	switch {
	case armType == "Microsoft.Resources/resourceGroups":
		id = path.Join(groups, name)
	case p.ParentID == "":
		id = path.Join(groups, p.ResourceGroupName, "providers", armType, name)
	case armType == "Microsoft.Storage/storageAccounts/blobServices/containers":
		id = path.Join(p.ParentID, "blobServices/default/containers", name)
	default:
		id = path.Join(p.ParentID, path.Base(armType), name)
	}

	turn := id
	if p.ParentID != "" && strings.HasPrefix(armType, "Microsoft.Network/") {
		turn = p.ParentID
	}
	return address{armType: armType, apiVersion: apiVersion, id: id, turn: strings.ToLower(turn)}
}
