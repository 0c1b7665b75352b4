package docs_test

import (
	"bytes"
	"fmt"
	"image"
	"image/color"
	"image/png"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	. "github.com/scoria/scoria/internal/test/gputest"
)

// renderingProgram runs the example that EXAMPLE numbers. Its scene is plain white.
const renderingProgram = `package main

import (
	"embed"
	"errors"
	"math"
	"os"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/scoria/scoria/compute"
	"github.com/scoria/scoria/engine"
	"github.com/scoria/scoria/gpu"
	"github.com/scoria/scoria/render"
	"github.com/scoria/scoria/render/canvas"
	"github.com/scoria/scoria/shaders"
	"github.com/scoria/scoria/shaders/sl"
)

//go:embed main.go crate.png
var files embed.FS

type whiteScene struct{}

func (whiteScene) Render(c *gpu.Commands, target gpu.Image) { gpu.ClearImage(c, target, mgl32.Vec4{1, 1, 1, 1}) }

var s whiteScene

func main() {
	shaders.Register(files)
	games := map[string]func(*engine.App) error{"0": game0, "1": game1, "2": game2, "3": game3}
	engine.Main(engine.Config{}, games[os.Getenv("EXAMPLE")])
}
`

func buildRenderingExamples(t *testing.T) (program string) {
	source := renderingProgram
	for i, block := range goBlock.FindAllStringSubmatch(read(t, "rendering.md"), 4) {
		game := strings.Replace(asFile("", block[1]), "func _()", fmt.Sprintf("func game%d(app *engine.App)", i), 1)
		source += game + "\n"
	}
	// The texture's quadrants are red and green above, and black and green below.
	crate := image.NewNRGBA(image.Rect(0, 0, 64, 64))
	for i := range 64 * 64 {
		x, y := i%64, i/64
		crate.SetNRGBA(x, y, color.NRGBA{R: uint8(255 * (1 - y/32) * (1 - x/32)), G: uint8(255 * (x / 32)), A: 255})
	}
	var file bytes.Buffer
	Check(t, png.Encode(&file, crate))

	dir := t.TempDir()
	Check(t, os.WriteFile(filepath.Join(dir, "crate.png"), file.Bytes(), 0o644))
	Check(t, os.WriteFile(filepath.Join(dir, "main.go"), []byte(source), 0o644))
	program = filepath.Join(dir, "examples")
	if out, err := exec.Command("go", "build", "-o", program, filepath.Join(dir, "main.go")).CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, out)
	}
	return program
}

func TestRenderingExamplesDrawWhatTheySay(t *testing.T) {
	NeedFull(t)
	const width, height = 480, 320
	program := buildRenderingExamples(t)
	run := func(example string) image.Image {
		screenshot := filepath.Join(t.TempDir(), "frame.png")
		cmd := exec.Command(program, "-headless", "-frames", "1", "-size", fmt.Sprint(width, "x", height), "-screenshot", screenshot)
		cmd.Env = append(os.Environ(), "EXAMPLE="+example, "SCORIA_VALIDATE=1", "SCORIA_CACHE=off")
		if out, err := cmd.CombinedOutput(); err != nil {
			t.Fatalf("example %s: %v\n%s", example, err, out)
		}
		return Must(png.Decode(strings.NewReader(read(t, screenshot))))(t)
	}
	wantColor := func(picture image.Image, x, y int, want mgl32.Vec3) {
		t.Helper()
		r, g, b, _ := picture.At(x, y).RGBA()
		linear := func(channel uint32) float32 { return float32(Decode(float64(channel) / 0xffff)) }
		if got := (mgl32.Vec3{linear(r), linear(g), linear(b)}); got.Sub(want).Len() > 0.03 {
			t.Errorf("pixel %d,%d is %v, want %v", x, y, got, want)
		}
	}

	// The front face is drawn first, so only the depth test keeps the others from covering it.
	cube := run("0")
	view := mgl32.LookAtV(mgl32.Vec3{1.2, 1, 2}, mgl32.Vec3{}, mgl32.Vec3{0, 1, 0})
	projection := mgl32.Perspective(mgl32.DegToRad(50), float32(width)/height, 0.1, 10)
	for point, want := range map[mgl32.Vec3]mgl32.Vec3{
		{-0.25, 0.25, 0.5}: {1, 0, 0}, {0.25, 0.25, 0.5}: {0, 1, 0}, {-0.25, -0.25, 0.5}: {0, 0, 0}, {0.25, -0.25, 0.5}: {0, 1, 0},
	} {
		pixel := mgl32.Project(point, view, projection, 0, 0, width, height)
		wantColor(cube, int(pixel[0]), height-int(pixel[1]), want)
	}

	// The larger sprite shows the texture pixel for pixel, from 32, 32.
	rings, lens := run("1"), run("2")
	for _, at := range []image.Point{{10, 20}, {128, 128}, {200, 90}} {
		u, v := (float64(at.X)+0.5)/256, (float64(at.Y)+0.5)/256
		red := 0.5 + 0.5*math.Cos(40*math.Hypot(u-0.5, v-0.5))
		wantColor(rings, 32+at.X, 32+at.Y, mgl32.Vec3{float32(red), float32(u), float32(v)})

		fromCenter := mgl32.Vec2{float32(at.X)/width - 0.5, float32(at.Y)/height - 0.5}
		wantColor(lens, at.X, at.Y, mgl32.Vec3{1, 1, 1}.Mul(1-1.8*fromCenter.LenSqr()))
	}

	// The star's top point is 0.7 of the way up, and its outline's 0.8. The outline is drawn last, over all of the star.
	star := run("3")
	for up, want := range map[float32]mgl32.Vec3{0: {0, 0.1, 0.5}, 0.65: {0, 0.1, 0.5}, 0.75: {1, 0.5, 0}, -0.75: {1, 0.5, 0}, 0.85: {}} {
		wantColor(star, width/2, int((1-up)*height/2), want)
	}
}
