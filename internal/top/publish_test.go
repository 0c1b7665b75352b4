package top

import (
	"os"
	"strings"
	"testing"
	"time"
)

func TestTheVariableDecidesWhetherToPublish(t *testing.T) {
	for value, want := range map[string]bool{"1": true, "on": true, "0": false, "off": false, "OFF": false, "false": false} {
		t.Setenv("SCORIA_TOP", value)
		if got, err := ShouldPublish(!want, ""); got != want || err != nil {
			t.Errorf("with %s, publishing is %v, and the error %v", value, got, err)
		}
	}
	t.Setenv("SCORIA_TOP", "maybe")
	if _, err := ShouldPublish(true, ""); err == nil || !strings.Contains(err.Error(), `SCORIA_TOP is "maybe"`) {
		t.Errorf("an unknown value gives the error %v", err)
	}
}

func TestAProgramIsSeenAgainAfterALongPause(t *testing.T) {
	t.Setenv("XDG_RUNTIME_DIR", t.TempDir())
	n := NewPublisher()
	defer n.Close()
	n.written = time.Now().Add(-time.Hour)
	if err := os.Chtimes(n.file.Name(), n.written, n.written); err != nil {
		t.Fatal(err)
	}
	if all, err := ReadPublished(); len(all) != 0 || err != nil {
		t.Fatalf("during the pause, got %+v and the error %v", all, err)
	}
	n.Publish(&Profile{Program: "paused"})
	if all, err := ReadPublished(); err != nil || len(all) != 1 || all[0].Program != "paused" {
		t.Errorf("got %+v and the error %v", all, err)
	}
}
