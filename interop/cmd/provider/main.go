// Command provider manages the example queue service with crossplane-runtime, as a reference for Armature's runtime.
package main

import (
	"flag"
	"log/slog"
	"os"
	"time"

	"github.com/crossplane/crossplane-runtime/v2/pkg/controller"
	"github.com/crossplane/crossplane-runtime/v2/pkg/logging"
	"github.com/crossplane/crossplane-runtime/v2/pkg/ratelimiter"
	"github.com/go-logr/logr"
	ctrl "sigs.k8s.io/controller-runtime"
	metrics "sigs.k8s.io/controller-runtime/pkg/metrics/server"

	"armature.example/interop/apis/v1alpha1"
	"armature.example/interop/internal/config"
	"armature.example/interop/internal/queue"
)

// controller-runtime adds --kubeconfig.
var (
	poll           = flag.Duration("poll", time.Minute, "how often each resource is checked for drift")
	rate           = flag.Int("max-reconcile-rate", 100, "passes per second")
	metricsAddress = flag.String("metrics-bind-address", "0", "where to serve /metrics; 0 for nowhere")
)

// A new kind adds its Setup here, and its types to the scheme.
var controllers = []func(ctrl.Manager, controller.Options) error{config.Setup, queue.Setup}

func main() {
	flag.Parse()
	ctrl.SetLogger(logr.FromSlogHandler(slog.NewJSONHandler(os.Stderr, nil)))
	if err := run(); err != nil {
		ctrl.Log.Error(err, "Cannot run the provider")
		os.Exit(1)
	}
}

func run() error {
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
	if err := v1alpha1.AddToScheme(mgr.GetScheme()); err != nil {
		return err
	}
	options := controller.Options{
		Logger:                  logging.NewLogrLogger(ctrl.Log),
		GlobalRateLimiter:       ratelimiter.NewGlobal(*rate),
		MaxConcurrentReconciles: *rate,
		PollInterval:            *poll,
	}
	for _, setup := range controllers {
		if err := setup(mgr, options); err != nil {
			return err
		}
	}
	return mgr.Start(ctrl.SetupSignalHandler())
}
