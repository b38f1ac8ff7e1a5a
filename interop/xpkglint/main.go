// Command xpkglint reads a package with Crossplane's own parser and linters, and prints what they found as JSON.
//
// It takes an .xpkg file, which it loads as `crossplane xpkg push` does, or a folder with an OCI layout of one image.
package main

import (
	"archive/tar"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"

	"github.com/crossplane/crossplane-runtime/v2/pkg/xcrd"
	"github.com/crossplane/crossplane-runtime/v2/pkg/xpkg"
	"github.com/crossplane/crossplane-runtime/v2/pkg/xpkg/parser"
	"github.com/crossplane/crossplane-runtime/v2/pkg/xpkg/parser/examples"
	"github.com/crossplane/crossplane-runtime/v2/pkg/xpkg/parser/yaml"
	xv1 "github.com/crossplane/crossplane/apis/v2/apiextensions/v1"
	v1 "github.com/google/go-containerregistry/pkg/v1"
	"github.com/google/go-containerregistry/pkg/v1/layout"
	"github.com/google/go-containerregistry/pkg/v1/tarball"
)

var linters = map[string]func() parser.Linter{
	"Provider":      xpkg.NewProviderLinter,
	"Function":      xpkg.NewFunctionLinter,
	"Configuration": xpkg.NewConfigurationLinter,
}

// A report holds the objects as Crossplane's types do, so a field that Crossplane would drop is missing here too.
type report struct {
	Meta    any `json:"meta"`
	Objects any `json:"objects"`
	// Layers holds each layer's role, which is empty for a layer that Crossplane passes over.
	Layers []string `json:"layers"`
	// Derived holds the CRD that Crossplane would make of each XRD.
	Derived []any `json:"derived,omitempty"`
}

func main() {
	if len(os.Args) != 2 {
		fmt.Fprintln(os.Stderr, "usage: xpkglint FILE.xpkg | OCI-LAYOUT")
		os.Exit(2)
	}
	if err := run(context.Background(), os.Args[1]); err != nil {
		fmt.Fprintln(os.Stderr, "xpkglint:", err)
		os.Exit(1)
	}
}

func run(ctx context.Context, path string) error {
	image, err := load(path)
	if err != nil {
		return fmt.Errorf("cannot load %s: %w", path, err)
	}
	pkg, err := lint(ctx, image)
	if err != nil {
		return err
	}
	manifest, err := image.Manifest()
	if err != nil {
		return err
	}
	found := report{Meta: pkg.GetMeta()[0], Objects: pkg.GetObjects()}
	if found.Derived, err = derive(pkg); err != nil {
		return fmt.Errorf("cannot derive a CRD: %w", err)
	}
	for _, layer := range manifest.Layers {
		role := layer.Annotations[xpkg.AnnotationKey]
		found.Layers = append(found.Layers, role)
		if role != xpkg.ExamplesAnnotation {
			continue
		}
		if err := parseExamples(ctx, image, layer.Digest); err != nil {
			return fmt.Errorf("cannot parse the examples: %w", err)
		}
	}
	return json.NewEncoder(os.Stdout).Encode(found)
}

func load(path string) (v1.Image, error) {
	info, err := os.Stat(path)
	if err != nil {
		return nil, err
	}
	if !info.IsDir() {
		image, err := tarball.ImageFromPath(path, nil)
		if err != nil {
			return nil, err
		}
		return xpkg.AnnotateLayers(image)
	}
	index, err := layout.ImageIndexFromPath(path)
	if err != nil {
		return nil, err
	}
	listed, err := index.IndexManifest()
	if err != nil {
		return nil, err
	}
	if len(listed.Manifests) != 1 {
		return nil, fmt.Errorf("expected one image, found %d", len(listed.Manifests))
	}
	return index.Image(listed.Manifests[0].Digest)
}

func lint(ctx context.Context, image v1.Image) (*parser.Package, error) {
	stream, err := xpkg.ExtractPackageYAML(image)
	if err != nil {
		return nil, err
	}
	packageParser, err := yaml.New()
	if err != nil {
		return nil, err
	}
	pkg, err := packageParser.Parse(ctx, stream)
	if err != nil {
		return nil, err
	}
	if err := xpkg.OneMeta(pkg); err != nil {
		return nil, err
	}
	newLinter, known := linters[pkg.GetMeta()[0].GetObjectKind().GroupVersionKind().Kind]
	if !known {
		return nil, errors.New("the package is not a Provider, a Function or a Configuration")
	}
	return pkg, newLinter().Lint(pkg)
}

func derive(pkg *parser.Package) ([]any, error) {
	var crds []any
	for _, object := range pkg.GetObjects() {
		if object.GetObjectKind().GroupVersionKind().Kind != xv1.CompositeResourceDefinitionKind {
			continue
		}
		// Crossplane's controller reads every XRD at v1, to which the API server converts by changing the version alone.
		text, err := json.Marshal(object)
		if err != nil {
			return nil, err
		}
		xrd := &xv1.CompositeResourceDefinition{}
		if err := json.Unmarshal(text, xrd); err != nil {
			return nil, err
		}
		crd, err := xcrd.ForCompositeResource(xrd)
		if err != nil {
			return nil, err
		}
		crds = append(crds, crd)
	}
	return crds, nil
}

func parseExamples(ctx context.Context, image v1.Image, digest v1.Hash) error {
	layer, err := image.LayerByDigest(digest)
	if err != nil {
		return err
	}
	contents, err := layer.Uncompressed()
	if err != nil {
		return err
	}
	defer contents.Close()
	files := tar.NewReader(contents)
	for {
		header, err := files.Next()
		if err != nil {
			return fmt.Errorf("cannot find %s: %w", xpkg.XpkgExamplesFile, err)
		}
		if header.Name == xpkg.XpkgExamplesFile {
			_, err := examples.New().Parse(ctx, io.NopCloser(files))
			return err
		}
	}
}
