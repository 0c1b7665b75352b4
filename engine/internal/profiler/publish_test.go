package profiler

import (
	"os"
	"testing"
	"time"

	. "github.com/scoria/scoria/internal/test/gputest"
)

func TestTheVariableDecidesWhetherToPublish(t *testing.T) {
	for value, want := range map[string]bool{"1": true, "on": true, "0": false, "off": false, "OFF": false, "false": false} {
		t.Setenv("SCORIA_TOP", value)
		if got := Must(ShouldPublish(!want, ""))(t); got != want {
			t.Errorf("with %s, publishing is %v", value, got)
		}
	}
	t.Setenv("SCORIA_TOP", "maybe")
	WantError(t, Err(ShouldPublish(true, "")), `SCORIA_TOP is "maybe"`)
}

func TestAProgramIsSeenAgainAfterALongPause(t *testing.T) {
	t.Setenv("XDG_RUNTIME_DIR", t.TempDir())
	n := newPublisher()
	defer n.remove()
	n.written = time.Now().Add(-time.Hour)
	Check(t, os.Chtimes(n.file.Name(), n.written, n.written))
	Must(ReadPublished())(t)
	n.publish(&Profile{Program: "paused"})
	if all := Must(ReadPublished())(t); len(all) != 1 || all[0].Program != "paused" {
		t.Errorf("got %+v", all)
	}
}
