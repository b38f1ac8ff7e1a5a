//go:build imports

// Package interop holds the module's requirements until the programs that use them are here.
package interop

import (
	_ "github.com/crossplane/crossplane-runtime/v2/pkg/controller"
	_ "github.com/crossplane/crossplane-runtime/v2/pkg/ratelimiter"
	_ "github.com/crossplane/crossplane-runtime/v2/pkg/reconciler/managed"
	_ "github.com/crossplane/crossplane-runtime/v2/pkg/reconciler/providerconfig"
	_ "github.com/crossplane/crossplane-runtime/v2/pkg/reference"
	_ "github.com/crossplane/crossplane-runtime/v2/pkg/xpkg"
	_ "github.com/crossplane/crossplane-runtime/v2/pkg/xpkg/parser"
	_ "github.com/crossplane/crossplane-runtime/v2/pkg/xpkg/parser/examples"
	_ "github.com/crossplane/crossplane-runtime/v2/pkg/xpkg/parser/yaml"
	_ "github.com/google/go-containerregistry/pkg/v1/tarball"
	_ "sigs.k8s.io/controller-runtime"
)
