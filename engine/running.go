package engine

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"hash/crc32"
	"io/fs"
	"log/slog"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"syscall"
	"time"

	"github.com/scoria/scoria/gpu"
	"github.com/scoria/scoria/internal/termtext"
)

// A program posts its profile in a file that only its user can read. That needs no port, and no one listening.
// The file is lines of text, written over in place. A checksum ends them, since a reader may meet half of each of two versions.

const (
	noticeHead = "scoria profile 1"
	noticeExt  = ".profile"
	// A program whose notice is older than noticeLife is not in Run, and is not shown.
	noticeLife = 5 * time.Second
	// After litterLife a notice is deleted even if its process seems alive, since the number may have been reused.
	litterLife = 10 * time.Minute
)

func noticeFolder() (string, error) {
	if dir := os.Getenv("XDG_RUNTIME_DIR"); dir != "" {
		return filepath.Join(dir, "scoria"), nil
	}
	dir, err := os.UserCacheDir()
	return filepath.Join(dir, "scoria", "running"), err
}

// wantsNotice reports that the program is being developed, as its source is where it was built, or has been asked.
func wantsNotice(config *Config, mainFile string) (bool, error) {
	switch asked := os.Getenv("SCORIA_TOP"); strings.ToLower(asked) {
	case "1", "on", "true", "yes":
		return true, nil
	case "0", "off", "false", "no":
		return false, nil
	case "":
		_, err := os.Stat(mainFile)
		return config.Top || err == nil && filepath.IsAbs(mainFile) && os.Getenv("SCORIA_SOURCE") != "off", nil
	default:
		return false, fmt.Errorf("SCORIA_TOP is %q, and must be 1, on, 0 or off", asked)
	}
}

type notice struct {
	file *os.File
	text []byte
	// written is by the wall clock, like the file's time.
	written time.Time
}

// newNotice returns nil if there is nowhere to put one, which is no reason not to play.
func newNotice() *notice {
	n := &notice{text: make([]byte, 0, 4096)}
	if err := n.create(); err != nil {
		slog.Warn(termtext.Line("scoria top will not see this program: " + err.Error()))
		return nil
	}
	return n
}

// create makes a file whose name starts with the process's number.
func (n *notice) create() error {
	dir, err := noticeFolder()
	if err != nil {
		return err
	}
	if err := os.MkdirAll(dir, 0o700); err != nil {
		return err
	}
	_, _ = sweepNotices(dir) // few users run scoria top, so the programs themselves clear up
	file, err := os.CreateTemp(dir, fmt.Sprint(os.Getpid(), "-*", noticeExt))
	if err != nil {
		return err
	}
	n.remove()
	n.file = file
	n.written = time.Now().Round(0)
	return nil
}

// sweepNotices deletes the files that killed programs have left, and returns the paths of those that are up to date.
func sweepNotices(dir string) (fresh []string, err error) {
	files, err := os.ReadDir(dir)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, err
	}
	for _, file := range files {
		path := filepath.Join(dir, file.Name())
		switch info, err := file.Info(); {
		case err != nil || filepath.Ext(path) != noticeExt:
		case time.Since(info.ModTime()) > litterLife || ownerHasEnded(file.Name()):
			os.Remove(path)
		case time.Since(info.ModTime()) < noticeLife:
			fresh = append(fresh, path)
		}
	}
	return fresh, nil
}

func ownerHasEnded(name string) bool {
	number, _, _ := strings.Cut(name, "-")
	pid, err := strconv.Atoi(number)
	if err != nil {
		return false
	}
	process, err := os.FindProcess(pid)
	if err != nil { // as on Windows, when there is none
		return true
	}
	defer func() { _ = process.Release() }()
	return errors.Is(process.Signal(syscall.Signal(0)), os.ErrProcessDone)
}

// post allocates nothing, so it does without fmt.
func (n *notice) post(p *Profile) {
	if time.Since(n.written) > litterLife/2 {
		_ = n.create() // after a long pause the file may have been swept away
	}
	n.written = time.Now().Round(0)
	t := n.text[:0]
	t = append(t, noticeHead+"\n"...)
	quoted := func(s string) { t = append(strconv.AppendQuote(t, s), ' ') }
	quoted(p.Program)
	quoted(p.Device)
	for _, x := range [...]int{p.Process, int(p.Rate * 1e3), int(p.CPU), int(p.GPU), int(p.Share * 1e6), p.Draws, p.Dispatches, p.Memory, p.Budget} {
		t = append(strconv.AppendInt(t, int64(x), 10), ' ')
	}
	for _, pass := range p.Passes {
		t = append(t, '\n')
		quoted(pass.Name)
		t = strconv.AppendInt(t, int64(pass.Time), 10)
	}
	sum := crc32.ChecksumIEEE(t)
	n.text = append(strconv.AppendUint(append(t, noticeEnd...), uint64(sum), 10), '\n')
	_, _ = n.file.WriteAt(n.text, 0) // a failure only makes the notice old
}

const noticeEnd = "\nend "

func (n *notice) remove() {
	if n != nil && n.file != nil {
		_ = n.file.Close()
		os.Remove(n.file.Name())
	}
}

func parseNotice(text []byte) (p Profile, ok bool) {
	body, rest, _ := bytes.Cut(text, []byte(noticeEnd))
	lines := bytes.Split(body, []byte("\n"))
	if !bytes.HasPrefix(rest, fmt.Appendln(nil, crc32.ChecksumIEEE(body))) || len(lines) < 2 || string(lines[0]) != noticeHead {
		return p, false
	}
	_, err := fmt.Sscanf(string(lines[1]), "%q %q %d %g %d %d %g %d %d %d %d",
		&p.Program, &p.Device, &p.Process, &p.Rate, &p.CPU, &p.GPU, &p.Share, &p.Draws, &p.Dispatches, &p.Memory, &p.Budget)
	p.Rate, p.Share, p.Passes = p.Rate/1e3, p.Share/1e6, make([]gpu.Timing, len(lines)-2)
	for i := 0; i < len(p.Passes) && err == nil; i++ {
		_, err = fmt.Sscanf(string(lines[2+i]), "%q %d", &p.Passes[i].Name, &p.Passes[i].Time)
	}
	return p, err == nil
}

// Running returns the profiles of this user's programs that are in [App.Run] and can be seen, as Config.Top explains. The busiest is first.
func Running() (all []Profile, err error) {
	dir, err := noticeFolder()
	if err != nil {
		return nil, err
	}
	paths, err := sweepNotices(dir)
	if err != nil {
		return nil, err
	}
	for _, path := range paths {
		all = appendNotice(all, path)
	}
	slices.SortFunc(all, func(a, b Profile) int { return cmp.Or(cmp.Compare(b.Share, a.Share), a.Process-b.Process) })
	return all, nil
}

func appendNotice(all []Profile, path string) []Profile {
	for range 2 { // the first read may meet a write
		text, _ := os.ReadFile(path)
		if p, ok := parseNotice(text); ok {
			return append(all, p)
		}
	}
	return all
}
