package command_test

import (
	"embed"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/scoria/scoria/compute"
	"github.com/scoria/scoria/gpu"
	"github.com/scoria/scoria/render"
	"github.com/scoria/scoria/shaders"
	"github.com/scoria/scoria/shaders/sl"
)

// The shaders are Go, so that the test's binary needs no compiler beside it.
//
//go:embed random_shaders_test.go
var source embed.FS

func init() { shaders.Register(source) }

const (
	groupThreads = 32
	mostGroups   = 5
	mostStripes  = 6
)

type operands struct {
	Dst, Src        gpu.Buffer[uint32]
	Canvas, Texture gpu.Image
	Groups          gpu.Buffer[compute.Groups]
	Args            gpu.Buffer[render.IndexedDrawArgs]
	Salt            uint32
	// Table is indexed, so it travels in a uniform block and not in the push constants.
	Table [4]uint32
}

//scoria:group groupThreads
func hash(t sl.Thread, in operands) {
	if t.X < in.Dst.Len() {
		*in.Dst.At(t.X) = *in.Dst.At(t.X)*31 + *in.Src.At(7 * t.X % in.Src.Len()) + in.Table[t.X&3]
	}
}

func scatter(t sl.Thread, in operands) {
	word := *in.Src.At(t.X)
	sl.AtomicAdd(in.Dst.At(int(word%uint32(in.Dst.Len()))), word^in.Salt)
}

func plan(_ sl.Thread, in operands) {
	word := *in.Src.At(0)
	*in.Groups.At(0) = compute.Groups{X: word % mostGroups, Y: 1, Z: 1}
	*in.Args.At(0) = render.IndexedDrawArgs{Indices: 6, Instances: word % mostStripes}
}

func paint(t sl.Thread, in operands) {
	width, _ := in.Canvas.Size()
	in.Canvas.Store(t.X, t.Y, sl.UnpackBytes(*in.Src.At((t.Y*width + t.X) % in.Src.Len())+in.Salt))
}

func texel(m gpu.Image, x, y int) uint32 {
	width, height := m.Size()
	return sl.PackBytes(m.Load(x%width, y%height))
}

func fetch(t sl.Thread, in operands) { *in.Dst.At(t.X) ^= texel(in.Texture, t.X, t.X/3) }

func tile(t sl.Thread, in operands) {
	in.Canvas.Store(t.X, t.Y, sl.UnpackBytes(texel(in.Texture, t.X, t.Y)+in.Salt))
}

type shade struct{ Word uint32 }

func cover(v sl.Vertex, in operands) (mgl32.Vec4, shade) {
	position, _ := v.FullScreen()
	return position, shade{*in.Src.At(0)}
}

func blendIn(f sl.Fragment, s shade, in operands) mgl32.Vec4 {
	return sl.UnpackBytes(texel(in.Texture, int(f.Pixel[0]), int(f.Pixel[1])) ^ s.Word)
}

func tally(f sl.Fragment, s shade, in operands) mgl32.Vec4 {
	sl.AtomicAdd(in.Dst.At(int(f.Pixel[0])%in.Dst.Len()), s.Word+uint32(f.Pixel[1]))
	return sl.UnpackBytes(in.Salt)
}

type stripes struct {
	Word    gpu.Buffer[uint32] `gpu:"instance"`
	Corners gpu.Buffer[uint32] `gpu:"index"`
	Width   uint32
}

type stripeCorner struct {
	sl.Vertex
	Word uint32
}

// stripe covers the column of pixels that an instance's word picks.
func stripe(v stripeCorner, in stripes) (mgl32.Vec4, shade) {
	x := float32(v.Word%in.Width+uint32(v.Index&1)) / float32(in.Width)
	return mgl32.Vec4{2*x - 1, float32(v.Index&2) - 1, 0, 1}, shade{v.Word}
}

func plain(_ sl.Fragment, s shade, _ stripes) mgl32.Vec4 { return sl.UnpackBytes(s.Word) }
