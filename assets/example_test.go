package assets_test

import (
	"fmt"
	"testing/fstest"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/scoria/scoria/assets"
)

func ExampleLoadModel() {
	files := fstest.MapFS{"wall.obj": {Data: []byte("v 0 0 0\nv 4 0 0\nv 4 3 0\nv 0 3 0\nf 1 2 3 4\n")}}
	model, err := assets.LoadModel(files, "wall.obj", assets.Limits{})
	if err != nil {
		panic(err)
	}
	least, most := model.Bounds()
	fmt.Println(model.Triangles(), least, most)
	// Output: 2 [0 0 0] [4 3 0]
}

func ExampleChannel_Sample() {
	rise := assets.Channel{Property: assets.Position, Times: []float32{0, 2}, Values: []float32{0, 0, 0, 0, 10, 0}}
	var position mgl32.Vec3
	rise.Sample(0.5, position[:])
	fmt.Println(position)
	// Output: [0 2.5 0]
}
