// Command provider is built on crossplane-runtime. It manages the example queue service, as a reference for Armature's
// runtime, or ArmResources, as the baseline of its benchmark.
package main

import (
	"flag"
	"fmt"
	"log/slog"
	"os"
	"time"

	"github.com/crossplane/crossplane-runtime/v2/pkg/controller"
	"github.com/crossplane/crossplane-runtime/v2/pkg/logging"
	"github.com/crossplane/crossplane-runtime/v2/pkg/ratelimiter"
	"github.com/go-logr/logr"
	"k8s.io/apimachinery/pkg/runtime"
	ctrl "sigs.k8s.io/controller-runtime"
	metrics "sigs.k8s.io/controller-runtime/pkg/metrics/server"

	"armature.example/interop/apis/arm"
	"armature.example/interop/apis/v1alpha1"
	"armature.example/interop/internal/armresource"
	"armature.example/interop/internal/config"
	"armature.example/interop/internal/queue"
)

// controller-runtime adds --kubeconfig.
var (
	apiName        = flag.String("api", "queues", "what to manage: queues or arm")
	poll           = flag.Duration("poll", time.Minute, "how often each resource is checked for drift")
	rate           = flag.Int("max-reconcile-rate", 100, "passes per second")
	metricsAddress = flag.String("metrics-bind-address", "0", "where to serve /metrics; 0 for nowhere")
)

type setup = func(ctrl.Manager, controller.Options) error

var apis = map[string]struct {
	addToScheme func(*runtime.Scheme) error
	controllers []setup
}{
	"queues": {v1alpha1.AddToScheme, []setup{config.Setup, queue.Setup}},
	"arm":    {arm.AddToScheme, []setup{armresource.SetupConfig, armresource.Setup}},
}

func main() {
	flag.Parse()
	ctrl.SetLogger(logr.FromSlogHandler(slog.NewJSONHandler(os.Stderr, nil)))
	if err := run(); err != nil {
		ctrl.Log.Error(err, "Cannot run the provider")
		os.Exit(1)
	}
}

func run() error {
	api, known := apis[*apiName]
	if !known {
		return fmt.Errorf("unknown --api %q: choose queues or arm", *apiName)
	}
	cluster, err := ctrl.GetConfig()
	if err != nil {
		return err
	}
	mgr, err := ctrl.NewManager(ratelimiter.LimitRESTConfig(cluster, *rate), ctrl.Options{
		Metrics: metrics.Options{BindAddress: *metricsAddress},
	})
	if err != nil {
		return err
	}
	if err := api.addToScheme(mgr.GetScheme()); err != nil {
		return err
	}
	options := controller.Options{
		Logger:                  logging.NewLogrLogger(ctrl.Log),
		GlobalRateLimiter:       ratelimiter.NewGlobal(*rate),
		MaxConcurrentReconciles: *rate,
		PollInterval:            *poll,
	}
	for _, setup := range api.controllers {
		if err := setup(mgr, options); err != nil {
			return err
		}
	}
	return mgr.Start(ctrl.SetupSignalHandler())
}
