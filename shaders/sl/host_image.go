package sl

import (
	"encoding/binary"
	"fmt"
	"math"
	"unsafe"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/x448/float16"

	"github.com/scoria/scoria/internal/handle"
)

// texelLayouts holds each format's channels, and the bytes in each.
var texelLayouts = [...]struct{ channels, bytes int }{
	SRGB8: {4, 1}, RGBA8: {4, 1}, RG8: {2, 1}, R8: {1, 1}, RGBA16F: {4, 2}, RG16F: {2, 2}, R16F: {1, 2},
	RGBA32F: {4, 4}, RG32F: {2, 4}, R32F: {1, 4}, R32U: {1, 4}, Depth32F: {1, 4},
}

func (f Format) bytes() int { return texelLayouts[f].channels * texelLayouts[f].bytes }

// Pixel is what ImageOf takes an image's memory as.
type Pixel interface {
	~uint8 | ~uint16 | ~uint32 | ~[4]uint8 | Floats
}

// ImageOf wraps pixels, row by row from the top, without copying them: the Pix of an image.NRGBA as
// SRGB8, say, or a []mgl32.Vec4 as RGBA32F. That is the image for a shader that runs on the CPU, or for compute.Run.
//
// It has one level. If there are pixels for several pictures, those are its layers, faces or slices.
func ImageOf[T Pixel](pixels []T, format Format, width, height int) (Image, error) {
	if int(format) >= len(texelLayouts) {
		return Image{}, fmt.Errorf("%v is none of the named formats", format)
	}
	data := bytesOf(pixels)
	if min(width, height) < 1 || max(width, height) > math.MaxUint16 || len(data) == 0 || len(data)%(width*height*format.bytes()) != 0 {
		return Image{}, fmt.Errorf("%d bytes are not one or more %dx%d pictures of %v", len(data), width, height, format)
	}
	count := int32(len(data) / (width * height * format.bytes()))
	return Image(handle.NewImage(imageView{
		Memory: &hostSlice[byte]{data}, Format: format,
		Width: int32(width), Height: int32(height), Depth: count,
		Mips: 1, Layers: count,
	})), nil
}

// pixel returns a pixel's bytes, or spare ones outside the image.
func (m Image) pixel(x, y, z int) []byte {
	view := m.view()
	host, isHost := view.Memory.(*hostSlice[byte])
	if !isHost {
		panic("sl: the CPU can reach only an image from sl.ImageOf")
	}
	width, height, size := int(view.Width), int(view.Height), view.Format.bytes()
	if min(x, y, z) < 0 || x >= width || y >= height || z >= int(view.Layers) {
		return make([]byte, size)
	}
	return host.elements[(((int(view.FirstLayer)+z)*height+y)*width+x)*size:][:size]
}

func (m Image) word(x, y int) *uint32 {
	if m.Format() != R32U {
		panic(fmt.Sprintf("sl: the image is %v, not %v", m.Format(), R32U))
	}
	return (*uint32)(unsafe.Pointer(&m.pixel(x, y, 0)[0]))
}

func (m Image) channelBytes() int {
	if m.Format() == R32U {
		panic(fmt.Sprintf("sl: the image is %v; use LoadUint and StoreUint", R32U))
	}
	return texelLayouts[m.Format()].bytes
}

func (m Image) unpack(pixel []byte) mgl32.Vec4 {
	c, size := mgl32.Vec4{0, 0, 0, 1}, m.channelBytes()
	for i := range len(pixel) / size {
		switch channel := pixel[i*size:]; size {
		case 1:
			c[i] = float32(channel[0]) / 255
		case 2:
			c[i] = float16.Float16(binary.NativeEndian.Uint16(channel)).Float32()
		default:
			c[i] = math.Float32frombits(binary.NativeEndian.Uint32(channel))
		}
	}
	return c
}

func (m Image) pack(pixel []byte, c mgl32.Vec4) {
	size := m.channelBytes()
	for i, x := range c[:len(pixel)/size] {
		switch channel := pixel[i*size:]; size {
		case 1:
			channel[0] = unorm8(x)
		case 2:
			binary.NativeEndian.PutUint16(channel, float16.Fromfloat32(x).Bits())
		default:
			binary.NativeEndian.PutUint32(channel, math.Float32bits(x))
		}
	}
}
