package armresource

import (
	"context"
	"sync"
	"time"

	"sigs.k8s.io/controller-runtime/pkg/event"

	"armature.example/interop/apis/arm"
)

const timeout = 3 * time.Minute

// writes run in the background, as in provider-upjet-azure, so that no worker waits for Azure. The end of one wakes its
// object at once, where backoff alone would notice it late.
type writes struct {
	ended chan event.GenericEvent
	// byUID holds running, or the error that the last write ended with.
	byUID sync.Map
	// turns holds a *sync.Mutex for each address's turn.
	turns sync.Map
}

type running struct{}

func newWrites() *writes {
	return &writes{ended: make(chan event.GenericEvent)}
}

func (w *writes) start(r *arm.ArmResource, turn string, write func(context.Context) error) {
	object := r.DeepCopyObject().(*arm.ArmResource)
	w.byUID.Store(object.UID, running{})
	go func() {
		if err := w.inTurn(turn, write); err != nil {
			w.byUID.Store(object.UID, err)
		} else {
			w.byUID.Delete(object.UID)
		}
		w.ended <- event.GenericEvent{Object: object}
	}()
}

func (w *writes) inTurn(turn string, write func(context.Context) error) error {
	lock, _ := w.turns.LoadOrStore(turn, &sync.Mutex{})
	lock.(*sync.Mutex).Lock()
	defer lock.(*sync.Mutex).Unlock()
	ctx, cancel := context.WithTimeout(context.Background(), timeout)
	defer cancel()
	return write(ctx)
}

// state reports a failed write once.
func (w *writes) state(r *arm.ArmResource) (isRunning bool, err error) {
	state, known := w.byUID.Load(r.UID)
	if err, failed := state.(error); failed {
		w.byUID.Delete(r.UID)
		return false, err
	}
	return known, nil
}
