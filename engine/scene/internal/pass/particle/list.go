package particle

import (
	"slices"
	"unsafe"

	"github.com/scoria/scoria/compute"
	"github.com/scoria/scoria/engine/scene/internal/buffer"
	"github.com/scoria/scoria/engine/scene/internal/pass/frame"
	"github.com/scoria/scoria/gpu"
	"github.com/scoria/scoria/render"
)

// A list is sprites that are sorted together, the farthest first. A frame has one, unless its sprites
// have more than maxTextures or may not fit one buffer.
type list struct {
	contents
	// scope owns the buffers.
	scope         *gpu.Device
	sprites, ends buffer.Growing[sprite]
	viewDepths    buffer.Growing[float32]
	order         buffer.Growing[uint32]
	count         buffer.Growing[uint32]
	groups        buffer.Growing[compute.Groups]
	drawArgs      buffer.Growing[render.DrawArgs]
	bins          bins
}

// contents says what a list holds in this frame.
type contents struct {
	sources  []spriteSource
	window   window
	textures textureSet
	// isSorted is unset if all its sprites are additive.
	isSorted          bool
	isLit, hasRibbons bool
}

// maxListLength is the most sprites that a shader can be given, and a dispatch can reach.
func maxListLength(limits gpu.Limits) int {
	return min(limits.ShaderBufferBytes/int(unsafe.Sizeof(sprite{})), limits.Groups[0]*binGroupSprites)
}

func (l *list) recorder(f *frame.Frame) buffer.Recorder {
	return buffer.Recorder{Device: l.scope, Commands: f.Commands}
}

func (l *list) reserve(f *frame.Frame) {
	r, capacity := l.recorder(f), int(l.window.capacity)
	l.sprites.Fit(r, capacity)
	if l.hasRibbons {
		l.ends.Fit(r, capacity)
	} else {
		l.ends.Fit(r, 1)
	}
	l.viewDepths.Fit(r, capacity)
	l.order.Fit(r, capacity)
	l.count.Reserve(r, 1)
	l.groups.Reserve(r, 1)
	l.drawArgs.Reserve(r, 1)
}

func (l *list) spriteList(f *frame.Frame) spriteList {
	return spriteList{sprites: l.sprites.Buffer, ends: l.ends.Buffer, resolution: f.Constants.Resolution}
}

// A textureSet is the textures of one list.
type textureSet struct {
	images [maxTextures]gpu.Image
	count  int
}

// add returns a texture's index, unless there is no room for it.
func (s *textureSet) add(texture gpu.Image) (index int32, fits bool) {
	if texture.Mips() == 0 {
		return noTexture, true
	}
	if i := slices.Index(s.images[:s.count], texture); i >= 0 {
		return int32(i), true
	}
	if s.count == maxTextures {
		return noTexture, false
	}
	s.images[s.count] = texture
	s.count++
	return int32(s.count - 1), true
}
