package scene_test

import (
	"bytes"
	"encoding/base64"
	"encoding/binary"
	"fmt"
	"io/fs"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/scoria/scoria/assets"
	"github.com/scoria/scoria/engine/scene"
	"github.com/scoria/scoria/gpu"
	. "github.com/scoria/scoria/internal/test/gputest"
	"github.com/scoria/scoria/internal/test/ktx2test"
)

// ktx2Model is an unlit triangle about the origin, whose UASTC texture is of one colour. The file wrongly calls that linear.
func ktx2Model(t *testing.T, side int) fs.FS {
	const solidMode, red, green, blue, alpha = 0x17, 188, 0, 255, 255
	block := binary.LittleEndian.AppendUint64(nil, solidMode|(red|green<<8|blue<<16|alpha<<24)<<5)
	block = append(block, make([]byte, 8)...)
	file := ktx2test.File{Model: ktx2test.ModelUASTC, Scheme: ktx2test.Zstandard, Width: side, Height: side}
	file.Levels = [][]byte{bytes.Repeat(block, side*side/16)}
	positions := Must(binary.Append(nil, binary.LittleEndian, []float32{-2, 0, 2, 2, 0, 2, 0, 0, -2}))(t)
	model := fmt.Sprintf(`{"asset":{"version":"2.0"},"extensionsRequired":["KHR_texture_basisu"],
		"buffers":[{"byteLength":36,"uri":"data:;base64,%s"}],"bufferViews":[{"buffer":0,"byteLength":36}],
		"accessors":[{"bufferView":0,"componentType":5126,"count":3,"type":"VEC3"},{"componentType":5126,"count":3,"type":"VEC2"}],
		"images":[{"uri":"a.ktx2"}],"textures":[{"extensions":{"KHR_texture_basisu":{"source":0}}}],
		"materials":[{"pbrMetallicRoughness":{"baseColorTexture":{"index":0}},"extensions":{"KHR_materials_unlit":{}}}],
		"meshes":[{"primitives":[{"attributes":{"POSITION":0,"TEXCOORD_0":1},"material":0}]}],"nodes":[{"mesh":0}]}`,
		base64.StdEncoding.EncodeToString(positions))
	return Files("a.gltf", model, "a.ktx2", file.String())
}

func TestAKTX2TextureIsDrawn(t *testing.T) {
	s := newStudio(t)
	s.Root().AddModel(Must(scene.LoadModel(s.device, ktx2Model(t, 8), "a.gltf", assets.Limits{}))(t))
	s.render().want("the triangle", 0, 0, mgl32.Vec3{float32(Decode(188.0 / 255)), 0, 1})
}

func TestAKTX2TextureIsCountedAsTheDeviceHoldsIt(t *testing.T) {
	const side, texels, slack = 1024, 1024 * 1024, 256 << 10
	OnBothDevices(t, func(t *testing.T, d *gpu.Device) {
		onDevice := 4 * texels
		if d.HasBCFormats() {
			onDevice = texels
		}
		load := func(limit int) error {
			return Err(scene.LoadModel(d, ktx2Model(t, side), "a.gltf", assets.Limits{Bytes: int64(limit)}))
		}
		// The host keeps a byte a texel, and makes two copies of what goes to the device.
		needed := texels + 3*onDevice
		WantError(t, load(needed), "raise Limits.Bytes")

		// A first model leaves staging memory behind for the second.
		Check(t, load(needed+slack))
		Check(t, d.Wait())
		before := d.Stats().UsedBytes
		Check(t, load(needed+slack))
		Check(t, d.Wait())
		if used := d.Stats().UsedBytes - before; used < onDevice || used > onDevice+slack {
			t.Errorf("the model takes %d bytes, want about %d", used, onDevice)
		}
	})
}
