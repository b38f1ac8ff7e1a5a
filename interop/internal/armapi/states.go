package armapi

import (
	"cmp"
	"encoding/json"
	"fmt"
	"net/http"
	"slices"
	"strings"
)

// Succeeded reports whether the resource with this body is provisioned.
func Succeeded(body []byte) bool {
	return stateOf(body) == "succeeded"
}

// Busy reports whether the resource with this body is still being written or deleted.
func Busy(body []byte) bool {
	return !isFinal(stateOf(body))
}

func stateOf(body []byte) string {
	var resource struct {
		Properties struct{ ProvisioningState string }
	}
	// A body of any other shape has no state, which means that it is done.
	_ = json.Unmarshal(body, &resource)
	return strings.ToLower(cmp.Or(resource.Properties.ProvisioningState, "Succeeded"))
}

func isFinal(state string) bool {
	return slices.Contains([]string{"succeeded", "failed", "canceled"}, strings.ToLower(state))
}

func locationEnded(r reply) (bool, error) {
	return r.status != http.StatusAccepted, nil
}

func operationEnded(r reply) (bool, error) {
	var operation struct{ Status string }
	if err := json.Unmarshal(r.body, &operation); err != nil || !isFinal(operation.Status) {
		return false, err
	}
	if !strings.EqualFold(operation.Status, "Succeeded") {
		return true, fmt.Errorf("the operation failed: %s", r.body)
	}
	return true, nil
}
