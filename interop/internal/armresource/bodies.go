package armresource

import (
	"slices"
	"strings"
)

// satisfied reports whether live has all that wanted sets. Azure changes the case and spacing of text.
func satisfied(wanted, live any) bool {
	switch wanted := wanted.(type) {
	case map[string]any:
		members, _ := live.(map[string]any)
		for name, value := range wanted {
			if !satisfied(value, members[name]) {
				return false
			}
		}
		return true
	case []any:
		elements, _ := live.([]any)
		return slices.EqualFunc(wanted, elements, satisfied)
	case string:
		text, _ := live.(string)
		return strings.EqualFold(strings.ReplaceAll(wanted, " ", ""), strings.ReplaceAll(text, " ", ""))
	default:
		return wanted == live
	}
}

// overlay changes live to have all that wanted sets. A PUT of wanted alone would delete a network's subnets.
func overlay(wanted, live any) any {
	members, isObject := wanted.(map[string]any)
	merged, isObjectToo := live.(map[string]any)
	if !isObject || !isObjectToo {
		return wanted
	}
	for name, value := range members {
		merged[name] = overlay(value, merged[name])
	}
	return merged
}
