package particles_test

import (
	"log"
	"os"
	"testing"

	"github.com/scoria/scoria/gpu"
	. "github.com/scoria/scoria/internal/test/gputest"
)

// sharedDevice spares each test from compiling the built-in kernels again.
var sharedDevice *gpu.Device

// openShared returns a scope of it, for a test that does not change the device.
func openShared(t *testing.T) *gpu.Device {
	if sharedDevice == nil {
		sharedDevice = Must(gpu.Open(gpu.DeviceConfig{Validate: true, CacheDir: "off"}))(t)
	}
	scope := sharedDevice.Scope()
	t.Cleanup(func() {
		Check(t, scope.Wait())
		Check(t, scope.Close())
	})
	return scope
}

func TestMain(m *testing.M) {
	status := m.Run()
	if sharedDevice != nil {
		if err := sharedDevice.Close(); err != nil {
			log.Fatal(err)
		}
	}
	os.Exit(status)
}
