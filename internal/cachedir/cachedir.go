// Package cachedir finds the folder of the engine's caches.
package cachedir

import (
	"cmp"
	"os"
	"path/filepath"
)

// Path returns the chosen folder, or else SCORIA_CACHE, or else one in the user's cache. It returns "" for no cache.
func Path(chosen string) string {
	chosen = cmp.Or(chosen, os.Getenv("SCORIA_CACHE"))
	if chosen == "off" {
		return ""
	}
	if chosen != "" {
		return chosen
	}
	userCache, err := os.UserCacheDir()
	if err != nil {
		return ""
	}
	return filepath.Join(userCache, "scoria")
}
