package top

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"log/slog"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"syscall"
	"time"

	"github.com/scoria/scoria/internal/termtext"
)

// A program publishes its profile in a file that only its user can read. That needs no port and no server.

const (
	fileExtension = ".profile"
	// A program whose file is older than staleAfter has stopped updating it, and is not shown.
	staleAfter = 5 * time.Second
	// After abandonedAfter a file is deleted even if its process seems alive, since the ID may have been reused.
	abandonedAfter = 10 * time.Minute
)

func profileFolder() (string, error) {
	if dir := os.Getenv("XDG_RUNTIME_DIR"); dir != "" {
		return filepath.Join(dir, "scoria"), nil
	}
	dir, err := os.UserCacheDir()
	return filepath.Join(dir, "scoria", "running"), err
}

// ShouldPublish follows SCORIA_TOP if that is set. Otherwise a program publishes its profile if it
// asks to, or if it is under development, which means that its main source file is where it was built.
func ShouldPublish(requested bool, mainFile string) (bool, error) {
	switch setting := os.Getenv("SCORIA_TOP"); strings.ToLower(setting) {
	case "1", "on", "true", "yes":
		return true, nil
	case "0", "off", "false", "no":
		return false, nil
	case "":
		_, err := os.Stat(mainFile)
		hasSource := err == nil && filepath.IsAbs(mainFile) && os.Getenv("SCORIA_SOURCE") != "off"
		return requested || hasSource, nil
	default:
		return false, fmt.Errorf("SCORIA_TOP is %q, and must be 1, on, 0 or off", setting)
	}
}

// MainFile returns the source file of func main, if that has led to the call, and otherwise nothing.
func MainFile() string {
	var callers [64]uintptr
	frames := runtime.CallersFrames(callers[:runtime.Callers(0, callers[:])])
	for {
		frame, more := frames.Next()
		if frame.Function == "main.main" {
			return frame.File
		}
		if !more {
			return ""
		}
	}
}

// A Publisher owns one program's file.
type Publisher struct {
	file *os.File
	text []byte
	// written has no monotonic reading, so that like the file's time it counts the time spent suspended.
	written time.Time
}

// NewPublisher returns nil if the file cannot be created, since the program can run without it.
func NewPublisher() *Publisher {
	p := &Publisher{text: make([]byte, 0, 4096)}
	if err := p.create(); err != nil {
		slog.Warn(termtext.Line("scoria top will not see this program: " + err.Error()))
		return nil
	}
	return p
}

// create makes a file whose name starts with the process ID.
func (p *Publisher) create() error {
	dir, err := profileFolder()
	if err != nil {
		return err
	}
	if err := os.MkdirAll(dir, 0o700); err != nil {
		return err
	}
	_, _ = sweep(dir) // few users run scoria top, so the programs themselves clean up
	file, err := os.CreateTemp(dir, fmt.Sprint(os.Getpid(), "-*", fileExtension))
	if err != nil {
		return err
	}
	p.Close()
	p.file = file
	p.written = time.Now().Round(0)
	return nil
}

// Publish overwrites the file.
func (p *Publisher) Publish(profile *Profile) {
	if time.Since(p.written) > abandonedAfter/2 {
		_ = p.create() // after a long pause, another program may have deleted the file
	}
	p.written = time.Now().Round(0)
	p.text = appendProfile(p.text[:0], profile)
	_, _ = p.file.WriteAt(p.text, 0) // a failure only leaves the file stale
}

// Close deletes the file.
func (p *Publisher) Close() {
	if p.file != nil {
		_ = p.file.Close()
		os.Remove(p.file.Name())
	}
}

// sweep deletes the files that killed programs have left, and returns the paths of those that are up to date.
func sweep(dir string) (fresh []string, err error) {
	entries, err := os.ReadDir(dir)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, err
	}
	for _, entry := range entries {
		info, err := entry.Info()
		if err != nil || filepath.Ext(entry.Name()) != fileExtension {
			continue
		}
		path := filepath.Join(dir, entry.Name())
		switch age := time.Since(info.ModTime()); {
		case age > abandonedAfter || ownerHasExited(entry.Name()):
			os.Remove(path)
		case age < staleAfter:
			fresh = append(fresh, path)
		}
	}
	return fresh, nil
}

func ownerHasExited(fileName string) bool {
	id, _, _ := strings.Cut(fileName, "-")
	pid, err := strconv.Atoi(id)
	if err != nil {
		return false
	}
	process, err := os.FindProcess(pid)
	if err != nil { // how Windows reports that there is no such process
		return true
	}
	defer func() { _ = process.Release() }()
	return errors.Is(process.Signal(syscall.Signal(0)), os.ErrProcessDone)
}

// ReadPublished returns the up-to-date profiles of this user's programs, by falling GPU utilisation.
func ReadPublished() ([]Profile, error) {
	dir, err := profileFolder()
	if err != nil {
		return nil, err
	}
	paths, err := sweep(dir)
	if err != nil {
		return nil, err
	}
	var profiles []Profile
	for _, path := range paths {
		profile, ok := readProfile(path)
		if !ok { // the first read may have overlapped a write
			profile, ok = readProfile(path)
		}
		if ok {
			profiles = append(profiles, profile)
		}
	}
	slices.SortFunc(profiles, func(a, b Profile) int {
		return cmp.Or(cmp.Compare(b.Share, a.Share), cmp.Compare(a.Process, b.Process))
	})
	return profiles, nil
}

func readProfile(path string) (Profile, bool) {
	text, err := os.ReadFile(path)
	if err != nil {
		return Profile{}, false
	}
	return parseProfile(text)
}
