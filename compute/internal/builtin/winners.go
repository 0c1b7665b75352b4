package builtin

import (
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"log/slog"
	"os"
	"path/filepath"

	"github.com/scoria/scoria/internal/driver"
	"github.com/scoria/scoria/internal/resource"
	"github.com/scoria/scoria/internal/termtext"
)

// A contest is text that names all that a winner depends on, but for the device and its driver.
// Each has a file of its own, so programs that share the folder never undo each other's work.
func winnerFile(store *resource.Store, contest string) string {
	sum := sha256.Sum256([]byte(store.Cache.Identity + store.Name + store.Driver + contest))
	return filepath.Join(store.Cache.Dir, "tuned", fmt.Sprintf("%x.json", sum[:16]))
}

// Winner returns the knobs' values that won a contest, or nil. Anyone may have changed the file, so the caller checks them.
func Winner(store *resource.Store, contest string) (values map[string]int) {
	if store.Cache.Dir == "" {
		return nil
	}
	if text, err := os.ReadFile(winnerFile(store, contest)); err != nil || json.Unmarshal(text, &values) != nil {
		return nil
	}
	return values
}

// Remember keeps a winner for later runs, if it can.
func Remember(store *resource.Store, contest string, values map[string]int) {
	if store.Cache.Dir == "" {
		return
	}
	text, _ := json.Marshal(values) // which cannot fail
	if err := driver.SaveCacheFile(winnerFile(store, contest), text); err != nil {
		slog.Warn(termtext.Line("the tuner's result was not saved: " + err.Error()))
	}
}
