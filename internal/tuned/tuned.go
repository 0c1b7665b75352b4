// Package tuned caches, for each device and driver, the settings that have been chosen by timing.
package tuned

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

// A key is text that holds all that the best setting depends on, apart from the device and its driver.
// Each has a file of its own, so programs that share the folder never undo each other's work.
func file(store *resource.Store, key string) string {
	sum := sha256.Sum256([]byte(store.Cache.Identity + store.Name + store.Driver + key))
	return filepath.Join(store.Cache.Dir, "tuned", fmt.Sprintf("%x.json", sum[:16]))
}

// Load returns the knobs' values that were saved under a key, or nil. Anyone may have changed the file, so the caller checks them.
func Load(store *resource.Store, key string) (values map[string]int) {
	if store.Cache.Dir == "" {
		return nil
	}
	text, err := os.ReadFile(file(store, key))
	if err != nil {
		return nil
	}
	if err := json.Unmarshal(text, &values); err != nil {
		return nil
	}
	return values
}

// Save keeps the best setting for later runs, if it can.
func Save(store *resource.Store, key string, values map[string]int) {
	if store.Cache.Dir == "" {
		return
	}
	text, _ := json.Marshal(values) // which cannot fail
	if err := driver.SaveCacheFile(file(store, key), text); err != nil {
		slog.Warn(termtext.Line("a tuned setting was not saved: " + err.Error()))
	}
}
