package sl

import (
	"encoding/binary"
	"fmt"
	"math"
	"unsafe"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/x448/float16"

	formats "github.com/scoria/scoria/internal/format"
	"github.com/scoria/scoria/internal/handle"
)

func (f Format) String() string {
	if !formats.IsValid(f) {
		return fmt.Sprintf("Format(%d)", uint8(f))
	}
	return formats.Of(f).Name
}

// Pixel is what ImageOf takes an image's memory as.
type Pixel interface {
	~uint8 | ~uint16 | ~uint32 | ~[4]uint8 | Floats
}

// ImageOf wraps pixels, row by row from the top, without copying them: the Pix of an image.NRGBA as
// SRGB8, say, or a []mgl32.Vec4 as RGBA32F. That is the image for a shader that runs on the CPU, or for compute.Run.
//
// It has one level. If there are pixels for several pictures, those are its layers, faces or slices.
func ImageOf[T Pixel](pixels []T, format Format, width, height int) (Image, error) {
	if !formats.IsValid(format) {
		return Image{}, fmt.Errorf("%v is none of the named formats", format)
	}
	if formats.Of(format).IsCompressed() {
		return Image{}, fmt.Errorf("%v images exist only on a device; use an uncompressed format", format)
	}
	if formats.Of(format).HasStencil() {
		return Image{}, fmt.Errorf("%v images exist only on a device; use %v", format, Depth32F)
	}
	data := bytesOf(pixels)
	layerSize := formats.Of(format).Size(width, height)
	if min(width, height) < 1 || max(width, height) > math.MaxUint16 || len(data) == 0 || len(data)%layerSize != 0 {
		return Image{}, fmt.Errorf("%d bytes are not one or more %dx%d pictures of %v", len(data), width, height, format)
	}
	count := int32(len(data) / layerSize)
	return Image(handle.NewImage(imageView{
		Memory: &hostMemory{bytes: data}, Format: format,
		Width: int32(width), Height: int32(height), Depth: count,
		Mips: 1, Layers: count,
	})), nil
}

// pixel returns a pixel's bytes, or scratch ones outside the image.
func (m Image) pixel(x, y, z int) []byte {
	view := m.view()
	host, isHost := view.Memory.(*hostMemory)
	if !isHost {
		panic("sl: the CPU can reach only an image from sl.ImageOf")
	}
	width, height := int(view.Width), int(view.Height)
	size := formats.Of(view.Format).Block.Bytes
	if min(x, y, z) < 0 || x >= width || y >= height || z >= int(view.Layers) {
		return make([]byte, size)
	}
	return host.bytes[(((int(view.FirstLayer)+z)*height+y)*width+x)*size:][:size]
}

func (m Image) word(x, y int) *uint32 {
	if m.Format() != R32U {
		panic(fmt.Sprintf("sl: the image is %v, not %v", m.Format(), R32U))
	}
	return (*uint32)(unsafe.Pointer(&m.pixel(x, y, 0)[0]))
}

// A channelType is how one channel of a pixel is stored.
type channelType struct {
	isFloat bool
	bytes   int
}

var (
	unorm8Channel  = channelType{bytes: 1}
	float16Channel = channelType{isFloat: true, bytes: 2}
	float32Channel = channelType{isFloat: true, bytes: 4}
)

func (m Image) channelType() channelType {
	info := formats.Of(m.Format())
	if info.Numeric == formats.Uint {
		panic(fmt.Sprintf("sl: the image is %v; use LoadUint and StoreUint", m.Format()))
	}
	return channelType{isFloat: info.Numeric == formats.Float, bytes: info.ChannelBytes()}
}

func (m Image) unpack(pixel []byte) mgl32.Vec4 {
	c := mgl32.Vec4{0, 0, 0, 1}
	kind := m.channelType()
	for i := range len(pixel) / kind.bytes {
		switch channel := pixel[i*kind.bytes:]; kind {
		case unorm8Channel:
			c[i] = float32(channel[0]) / 255
		case float16Channel:
			c[i] = float16.Float16(binary.NativeEndian.Uint16(channel)).Float32()
		case float32Channel:
			c[i] = math.Float32frombits(binary.NativeEndian.Uint32(channel))
		default:
			panic(fmt.Sprintf("sl: the CPU cannot read %v", m.Format()))
		}
	}
	return c
}

func (m Image) pack(pixel []byte, c mgl32.Vec4) {
	kind := m.channelType()
	for i, x := range c[:len(pixel)/kind.bytes] {
		switch channel := pixel[i*kind.bytes:]; kind {
		case unorm8Channel:
			channel[0] = unorm8(x)
		case float16Channel:
			binary.NativeEndian.PutUint16(channel, float16.Fromfloat32(x).Bits())
		case float32Channel:
			binary.NativeEndian.PutUint32(channel, math.Float32bits(x))
		default:
			panic(fmt.Sprintf("sl: the CPU cannot write %v", m.Format()))
		}
	}
}
