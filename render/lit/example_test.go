package lit_test

import (
	"errors"
	"fmt"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/scoria/scoria/assets"
	"github.com/scoria/scoria/gpu"
	"github.com/scoria/scoria/render/lit"
)

// A program with an entity system of its own can keep a World without package scene.
func ExampleRenderer() {
	d, err := gpu.Open(gpu.DeviceConfig{})
	if err != nil {
		panic(err)
	}
	defer d.Close()
	r, err1 := lit.NewRenderer(d, lit.Config{})
	box, err2 := lit.NewMesh(d, assets.Box(1, 1, 1))
	target, err3 := gpu.NewImage(d, gpu.ImageConfig{Width: 16, Height: 16})
	if err := errors.Join(err1, err2, err3); err != nil {
		panic(err)
	}
	node := r.World.AddNode(lit.Node{Position: mgl32.Vec3{0, 0, -3}, Rotation: mgl32.QuatIdent(), Scale: mgl32.Vec3{1, 1, 1}, Parent: -1})
	_, err = r.World.Add(lit.Object{Node: node, Mesh: box, Material: &lit.Material{Color: mgl32.Vec4{1, 0, 0, 1}, Unlit: true}})
	c := gpu.NewCommands(d, gpu.CommandsConfig{})
	r.Render(c, target, lit.View{Look: lit.Look{HideSky: true, NoShadows: true, NoBloom: true, NoToneMapping: true}})
	if err := errors.Join(err, c.Submit()); err != nil {
		panic(err)
	}
	picture, err := gpu.ReadImage(d, target)
	if err != nil {
		panic(err)
	}
	fmt.Println(picture.At(8, 8), picture.At(0, 0))
	// Output: {255 0 0 255} {0 0 0 0}
}

func ExampleCamera_Pixel() {
	camera := lit.Camera{Position: mgl32.Vec3{0, 0, 5}, Height: 10}
	fmt.Println(camera.Pixel(mgl32.Vec3{0, 2.5, 0}, 200, 100))
	// Output: [100 25] true
}
