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

// A key is text that holds all that the best setting depends on, apart from the device and its driver.
// Each has a file of its own, so programs that share the folder never undo each other's work.
func tunedFile(store *resource.Store, key string) string {
	sum := sha256.Sum256([]byte(store.Cache.Identity + store.Name + store.Driver + key))
	return filepath.Join(store.Cache.Dir, "tuned", fmt.Sprintf("%x.json", sum[:16]))
}

// LoadTuned returns the knobs' values that the tuner saved under a key, or nil. Anyone may have changed the file, so the caller checks them.
func LoadTuned(store *resource.Store, key string) (values map[string]int) {
	if store.Cache.Dir == "" {
		return nil
	}
	text, err := os.ReadFile(tunedFile(store, key))
	if err != nil {
		return nil
	}
	if err := json.Unmarshal(text, &values); err != nil {
		return nil
	}
	return values
}

// SaveTuned keeps the best setting for later runs, if it can.
func SaveTuned(store *resource.Store, key string, values map[string]int) {
	if store.Cache.Dir == "" {
		return
	}
	text, _ := json.Marshal(values) // which cannot fail
	if err := driver.SaveCacheFile(tunedFile(store, key), text); err != nil {
		slog.Warn(termtext.Line("the tuner's result was not saved: " + err.Error()))
	}
}
