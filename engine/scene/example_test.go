package scene_test

import (
	"errors"
	"fmt"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/scoria/scoria/assets"
	"github.com/scoria/scoria/engine/scene"
	"github.com/scoria/scoria/gpu"
	"github.com/scoria/scoria/render/lit"
)

func Example() {
	d, err := gpu.Open(gpu.DeviceConfig{})
	if err != nil {
		panic(err)
	}
	defer d.Close()
	s, err1 := scene.New(d, lit.Config{})
	box, err2 := lit.NewMesh(d, assets.Box(2, 2, 2))
	if err := errors.Join(err1, err2); err != nil {
		panic(err)
	}
	cart := s.Root().Add("cart").SetPosition(mgl32.Vec3{0, 0, -10})
	cart.AddMesh(box, &lit.Material{Color: mgl32.Vec4{0.8, 0.4, 0.1, 1}})
	// In a game, each frame now calls s.Update and s.Render.

	hit, found := s.Cast(s.Camera.Ray(mgl32.Vec2{320, 180}, 640, 360), scene.CastConfig{})
	fmt.Printf("%t: the %s is at %.1f\n", found, hit.Node.Parent().Name(), hit.Point.Z())
	// Output: true: the cart is at -9.0
}
