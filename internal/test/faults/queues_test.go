package faults_test

import (
	"errors"
	"image"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/scoria/scoria/engine"
	"github.com/scoria/scoria/gpu"
	. "github.com/scoria/scoria/internal/test/gputest"
)

// A queuesLevel has each frame's picture go through the transfer, compute and main queues. It needs no shader.
type queuesLevel struct {
	owner
	uploaded, copied gpu.Image
	job              *gpu.Commands
}

func (l *queuesLevel) load(d *gpu.Device) error {
	newImage := func() (gpu.Image, error) { return gpu.NewImage(d, gpu.ImageConfig{Width: side, Height: side}) }
	l.uploaded = own(&l.owner, newImage)
	l.copied = own(&l.owner, newImage)
	l.job = gpu.NewCommands(d, gpu.CommandsConfig{Background: true, Timed: true})
	return l.err
}

func (l *queuesLevel) draw(f *engine.Frame) {
	gpu.WriteImage(l.job, l.uploaded, solid(side, green))
	err := l.job.Submit()
	if err == nil {
		gpu.CopyImage(l.job, l.copied, l.uploaded)
		err = l.job.Submit()
	}
	f.Commands.Fail("the job", err)
	gpu.CopyImage(f.Commands, f.Screen, l.copied)
	gpu.ClearImage(f.Commands, l.copied, mgl32.Vec4{})
}

func (l *queuesLevel) check(m *image.NRGBA) error {
	return errors.Join(wantPixel(m, 0, 0, green), wantPixel(m, side-1, side-1, green))
}

func TestFaultsOnSeveralQueues(t *testing.T) {
	t.Parallel()
	NewFakeQueues(Vulkan(t))
	s := sweep{T: t, config: engine.Config{Headless: true}, level: &queuesLevel{}, wanted: func(step string, f fault) bool {
		return step == "frames" || f.command == "CreateSemaphore"
	}}
	s.run()
}
