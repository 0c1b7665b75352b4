// Package librarytest holds the libraries that shaders are compiled against to the host's own packages.
package librarytest

import (
	"embed"
	"testing"

	"github.com/scoria/scoria/gpu"
	"github.com/scoria/scoria/internal/test/gputest"
	"github.com/scoria/scoria/shaders"
)

//go:embed *_test.go
var source embed.FS

func init() { shaders.Register(source) }

// open leaves validation out, as a shipped game does. The compiler's own tests validate the libraries' code.
func open(t *testing.T) *gpu.Device {
	t.Setenv("SCORIA_VALIDATE", "")
	return gputest.OpenWith(t, gpu.DeviceConfig{CacheDir: "off"})
}
