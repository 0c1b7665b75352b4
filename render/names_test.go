package render_test

import (
	"testing"

	"github.com/scoria/scoria/gpu"
	. "github.com/scoria/scoria/internal/test/gputest"
	"github.com/scoria/scoria/render"
)

func TestAPassNameStaysTextInErrors(t *testing.T) {
	c := Commands(Open(t))
	render.Begin(c, gpu.Image{}, render.PassConfig{Name: "a\x1b[2J\nb"}).End()
	WantError(t, c.Submit(), `a\x1b[2J\nb: `)
}
