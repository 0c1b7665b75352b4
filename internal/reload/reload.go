// Package reload implements hot reloading for shaders, textures and models: it loads files again when they are
// saved, logs what happened, and keeps the list of errors that the overlay shows.
package reload

import (
	"fmt"
	"log/slog"
	"sync"

	"github.com/scoria/scoria/internal/reload/watch"
	"github.com/scoria/scoria/internal/termtext"
)

// announced holds the folders whose log line has been written.
var announced sync.Map

// Announce logs, once for each folder, that its files reload.
func Announce(folder string) {
	if _, before := announced.LoadOrStore(folder, true); !before {
		slog.Info(termtext.Line("files in " + folder + " reload when saved"))
	}
}

// Follow adds a path to a subscription, and warns if it cannot be watched.
func Follow(subscription *watch.Subscription, path string) {
	if err := subscription.Follow(path); err != nil {
		slog.Warn(termtext.Line(fmt.Sprintf("%s will not reload: %v", path, err)))
	}
}

// Failed lists and logs that the named thing was saved and cannot be used.
func (e *Error) Failed(name string, cause error) {
	message := fmt.Sprintf("keeping the old %s:\n%v", termtext.Line(name), termtext.BlockError(cause, name))
	// Several pipelines can share a shader, whose error is worth logging once.
	if isNew := e.Set(message); isNew {
		slog.Error(termtext.Block(message))
	}
}

// Succeeded clears the entry, and logs that the named thing was reloaded.
func (e *Error) Succeeded(name string) {
	e.Clear()
	slog.Info(termtext.Line("reloaded " + name))
}
