package lit_test

import (
	"fmt"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/scoria/scoria/render/lit"
)

func ExampleCamera_Pixel() {
	camera := lit.Camera{Position: mgl32.Vec3{0, 0, 5}, Height: 10}
	fmt.Println(camera.Pixel(mgl32.Vec3{0, 2.5, 0}, 200, 100))
	// Output: [100 25] true
}
