package samples_test

import (
	"math"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	. "github.com/scoria/scoria/internal/test/gputest"
)

func TestDevices(t *testing.T) {
	dir := t.TempDir()
	// The CPU cannot follow an edit, so the devices must not either.
	edited := strings.Replace(string(Must(os.ReadFile("devices/main.go"))(t)), "below)/8", "below)/4", 1)
	Check(t, os.CopyFS(dir, Files("edited/main.go", edited)))
	out := mustRun(t, dir, "SCORIA_SOURCE=edited devices -equal -size 64x48 -frames 2 -screenshot out.png -stats out.json")
	rows := regexp.MustCompile(`(?m)^(\S.*?) +[1-9]\d*\.\d% +\d+\.\d+ ms`).FindAllStringSubmatch(out, -1)
	if len(rows) < 2 || rows[len(rows)-1][1] != "CPU" {
		t.Errorf("want a share and a time for each device and the CPU:\n%s", out)
	}
	if stats := Must(os.ReadFile(filepath.Join(dir, "out.json")))(t); !strings.Contains(string(stats), `"frames": 2,`) {
		t.Errorf("the stats are %s", stats)
	}
	// In two steps, the cells along an edge take 1/8 and then 13/64 of the heat across it, and those behind them 1/64.
	m := readPNG(t, dir, "out.png")
	for i, want := range []float64{0, 1.0 / 64, 13.0 / 64, 51.0 / 64, 63.0 / 64, 1} {
		if got := mean(m, 8, 13+i, 0)[0]; math.Abs(got-255*want) > 0.5 {
			t.Errorf("row %d is %.0f, want %.1f", 13+i, got, 255*want)
		}
	}
}
