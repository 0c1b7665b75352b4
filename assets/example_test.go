package assets_test

import (
	"fmt"
	"io/fs"
	"sync/atomic"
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

func ExampleWatchFiles() {
	var greeting atomic.Pointer[[]byte] // a reload comes on another goroutine
	files := fstest.MapFS{"greeting.txt": {Data: []byte("Hello")}}
	stop, err := assets.WatchFiles(files, "greeting.txt", func(files fs.FS) error {
		text, err := fs.ReadFile(files, "greeting.txt")
		if err == nil {
			greeting.Store(&text)
		}
		return err
	})
	if err != nil {
		panic(err)
	}
	defer stop()
	fmt.Println(string(*greeting.Load()))
	// Output: Hello
}
