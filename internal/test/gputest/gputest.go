// Package gputest holds what the engine's tests share. Only tests import it.
package gputest

import (
	"bytes"
	"fmt"
	"io/fs"
	"log"
	"math"
	"os"
	"slices"
	"strings"
	"sync"
	"testing"
	"testing/fstest"
	"time"

	"github.com/scoria/scoria/gpu"
)

// Open opens a device under validation. Without a driver, or after any message, the test fails.
func Open(t testing.TB) *gpu.Device {
	t.Helper()
	return OpenWith(t, gpu.DeviceConfig{Validate: true, CacheDir: "off"})
}

// OpenWith opens a device that closes with the test.
func OpenWith(t testing.TB, config gpu.DeviceConfig) *gpu.Device {
	t.Helper()
	d, err := gpu.Open(config)
	Check(t, err)
	t.Cleanup(func() {
		if err := d.Close(); err != nil {
			t.Error(err)
		}
	})
	return d
}

// A Failer is a testing.TB or a rapid.T.
type Failer interface {
	Helper()
	Fatal(args ...any)
}

// Check ends the test on an error.
func Check(t Failer, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// Must takes a constructor's results, as in Must(gpu.NewImage(d, config))(t).
func Must[T any](value T, err error) func(Failer) T {
	return func(t Failer) T {
		t.Helper()
		Check(t, err)
		return value
	}
}

// Err drops a constructor's first result.
func Err[T any](_ T, err error) error { return err }

// WantError checks that there is an error, and that it says each of the texts.
func WantError(t testing.TB, err error, texts ...string) {
	t.Helper()
	for _, text := range texts {
		if err == nil || !strings.Contains(err.Error(), text) {
			t.Errorf("got error %v, want one that says %q", err, text)
		}
	}
}

// Commands returns an untimed list.
func Commands(d *gpu.Device) *gpu.Commands { return gpu.NewCommands(d, gpu.CommandsConfig{}) }

// Files makes a file system of names and contents, given in turn.
func Files(namesAndContents ...string) fs.FS {
	files := fstest.MapFS{}
	for i := 0; i < len(namesAndContents); i += 2 {
		files[namesAndContents[i]] = &fstest.MapFile{Data: []byte(namesAndContents[i+1])}
	}
	return files
}

// Replace sets a variable, such as an entry in a table of commands, until the test ends. It returns the old value.
func Replace[T any](t testing.TB, variable *T, value T) T {
	old := *variable
	*variable = value
	t.Cleanup(func() { *variable = old })
	return old
}

// Eventually waits for something that happens in the background. The deadline only ends a hang.
func Eventually(t testing.TB, what string, happened func() bool) {
	t.Helper()
	for deadline := time.Now().Add(time.Minute); !happened(); time.Sleep(2 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatal("gave up waiting for " + what)
		}
	}
}

// A Log collects text from any goroutine.
type Log struct {
	mu   sync.Mutex
	text bytes.Buffer
}

// CaptureLog collects the engine's log until the test ends. The log is the process's, so the test cannot be parallel.
func CaptureLog(t testing.TB) *Log {
	l := &Log{}
	old := log.Writer()
	log.SetOutput(l)
	t.Cleanup(func() { log.SetOutput(old) })
	return l
}

func (l *Log) Write(p []byte) (int, error) {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.text.Write(p)
}

func (l *Log) String() string {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.text.String()
}

// Await waits for a text to be logged, and forgets all up to its end.
func (l *Log) Await(t testing.TB, text string) {
	t.Helper()
	found := false
	defer func() {
		if !found {
			t.Log("the log has: " + l.String())
		}
	}()
	Eventually(t, fmt.Sprintf("the log to say %q", text), func() bool {
		l.mu.Lock()
		defer l.mu.Unlock()
		at := strings.Index(l.text.String(), text)
		found = at >= 0
		if found {
			l.text.Next(at + len(text))
		}
		return found
	})
}

// Decode turns an sRGB value from 0 to 1 into a linear one.
func Decode(c float64) float64 {
	if c <= 0.04045 {
		return c / 12.92
	}
	return math.Pow((c+0.055)/1.055, 2.4)
}

// Encode is the reverse of Decode.
func Encode(c float64) float64 {
	if c <= 0.0031308 {
		return c * 12.92
	}
	return 1.055*math.Pow(c, 1/2.4) - 0.055
}

// DriverEnvironment is empty, but for any variables that choose the driver and the layer under test.
func DriverEnvironment() []string {
	return slices.DeleteFunc(os.Environ(), func(v string) bool {
		return !strings.HasPrefix(v, "VK_") && !strings.HasPrefix(v, "LD_LIBRARY_PATH=") && !strings.HasPrefix(v, "__EGL_")
	})
}
