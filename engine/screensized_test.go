package engine

import (
	"errors"
	"testing"

	"github.com/scoria/scoria/gpu"
	. "github.com/scoria/scoria/internal/test/gputest"
)

func TestClosedScreenSizedImagesStayClosed(t *testing.T) {
	t.Setenv("SCORIA_VALIDATE", "1")
	t.Setenv("SCORIA_CACHE", "off")
	app := Must(New(Config{Headless: true, Width: 8, Height: 8, Frames: 1}))(t)
	defer func() { Check(t, app.Close()) }()
	frame := func() error { return app.Run(func(*Frame) error { return nil }) }

	kept, used, overwritten := app.ScreenSized(gpu.ImageConfig{}), app.ScreenSized(gpu.ImageConfig{}), app.ScreenSized(gpu.ImageConfig{})
	Check(t, frame())
	impossible := app.ScreenSized(gpu.ImageConfig{Samples: 3})
	if frame() == nil {
		t.Fatal("an image with three samples was made")
	}
	unused := app.ScreenSized(gpu.ImageConfig{})
	Check(t, errors.Join(used.Close(), overwritten.Close(), impossible.Close(), unused.Close()))
	*overwritten = gpu.Image{}

	app.config.Width = 16
	Check(t, frame())
	for name, image := range map[string]*gpu.Image{"used": used, "overwritten": overwritten, "unused": unused} {
		if _, err := gpu.ReadImage(app.Device, *image); err == nil {
			t.Errorf("the %s image came back", name)
		}
	}
	if width, _ := kept.Size(); width != 16 || len(app.targets) != 1 {
		t.Errorf("the open image is %d wide, and %d are tracked", width, len(app.targets))
	}
}
