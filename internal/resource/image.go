package resource

import (
	"errors"
	"fmt"
	"math/bits"
	"sync"
	"sync/atomic"
	"unsafe"

	"github.com/scoria/scoria/internal/format"
	"github.com/scoria/scoria/internal/hazard"
	"github.com/scoria/scoria/internal/memory"
	"github.com/scoria/scoria/internal/vk"
	"github.com/scoria/scoria/shaders/sl"
)

// ImageSpec describes an image. No count is left at zero.
type ImageSpec struct {
	Format                        sl.Format
	Width, Height, Depth          int
	LayerCount, MipCount, Samples int
	Cube, Volume                  bool
	// RawBlits makes blits take an SRGB8 image's bytes as they are, without decoding them.
	RawBlits bool
}

// FullMips returns the number of levels down to one pixel.
func FullMips(width, height, depth int) int { return bits.Len(uint(max(width, height, depth, 1))) }

// An Image is a Vulkan image with its memory and views.
type Image struct {
	Object
	ImageSpec
	Handle  vk.Image
	Usage   vk.ImageUsageFlags
	Aspect  vk.ImageAspectFlags
	History *hazard.Resource

	allocation memory.Allocation
	mu         sync.Mutex
	views      map[viewKey]*cachedView
	// lastView spares a texture the lock and the map, in each draw that samples it.
	lastView atomic.Pointer[cachedView]
}

// NewImage makes an image with undefined contents, for every use that its format allows.
func (s *Store) NewImage(name string, spec ImageSpec) (m *Image, err error) {
	if err := s.Enter(); err != nil {
		return nil, err
	}
	defer s.Leave()
	err = s.ReclaimOnOOM(func() error {
		m, err = s.newImage(name, spec)
		return err
	})
	return m, err
}

func (s *Store) newImage(name string, spec ImageSpec) (*Image, error) {
	m := &Image{ImageSpec: spec, views: map[viewKey]*cachedView{}}
	s.Adopt(&m.Object, fmt.Sprintf("image %q", name), func() {
		for _, view := range m.views {
			s.VK.DestroyImageView(s.Handle, view.handle)
		}
		s.VK.DestroyImage(s.Handle, m.Handle)
		s.Allocator.Free(m.allocation)
	})
	if err := m.create(); err != nil {
		_ = m.Close()
		return nil, fmt.Errorf("%s: %w", m.Name, err)
	}
	s.SetName(vk.ObjectTypeImage, uint64(m.Handle), name)
	m.History = hazard.ForImage(m.Handle, m.Aspect, int32(m.MipCount), int32(m.LayerCount), m.isExclusive())
	return m, nil
}

// WrapImage wraps a swapchain's image, which only blits and presenting use.
func (s *Store) WrapImage(handle vk.Image, width, height int) *Image {
	m := &Image{
		ImageSpec: ImageSpec{Width: width, Height: height, Depth: 1, LayerCount: 1, MipCount: 1, Samples: 1},
		Handle:    handle, Aspect: vk.ImageAspectColorBit, History: hazard.ForImage(handle, vk.ImageAspectColorBit, 1, 1, false),
	}
	s.Adopt(&m.Object, "the window's image", func() {})
	return m
}

func (spec *ImageSpec) check() error {
	switch {
	case !format.IsValid(spec.Format):
		return fmt.Errorf("%v is not a format", spec.Format)
	case min(spec.Width, spec.Height, spec.Depth) < 1:
		return fmt.Errorf("its size is %s, and each side must be at least 1", spec.size())
	case spec.LayerCount < 1 || spec.MipCount < 1:
		return errors.New("it has a negative number of layers or mips")
	case spec.MipCount > FullMips(spec.Width, spec.Height, spec.Depth):
		return fmt.Errorf("%s has room for %d mips, not %d", spec.size(), FullMips(spec.Width, spec.Height, spec.Depth), spec.MipCount)
	case spec.Volume && (spec.LayerCount > 1 || spec.Cube):
		return errors.New("a 3D image cannot have layers or be a cube")
	case spec.Cube && (spec.Width != spec.Height || spec.LayerCount%6 != 0):
		return fmt.Errorf("a cube must be square, with a multiple of 6 layers, not %s with %d", spec.size(), spec.LayerCount)
	case spec.Samples != 1 && (spec.MipCount > 1 || spec.Cube || spec.Volume):
		return errors.New("a multisampled image cannot have mips, or be a cube or 3D")
	}
	return nil
}

func (spec *ImageSpec) size() string {
	if spec.Volume {
		return fmt.Sprintf("%dx%dx%d", spec.Width, spec.Height, spec.Depth)
	}
	return fmt.Sprintf("%dx%d", spec.Width, spec.Height)
}

func (m *Image) chooseUsage() {
	s := m.Store
	m.Usage = vk.ImageUsageTransferSrcBit | vk.ImageUsageTransferDstBit | vk.ImageUsageSampledBit
	if m.Samples == 1 && format.Of(m.Format).GLSL != "" && s.Supports(storageFormat(m.Format), vk.FormatFeatureStorageImageBit) {
		m.Usage |= vk.ImageUsageStorageBit
	}
	if !m.Volume && s.Supports(m.Format, vk.FormatFeatureColorAttachmentBit) {
		m.Usage |= vk.ImageUsageColorAttachmentBit
	}
	if !m.Volume && s.Supports(m.Format, vk.FormatFeatureDepthStencilAttachmentBit) {
		m.Usage |= vk.ImageUsageDepthStencilAttachmentBit
	}
}

// IsSRGBInUnorm reports that an SRGB8 image is sRGB only through its views, so that clears and blits neither encode nor decode.
func (m *Image) IsSRGBInUnorm() bool {
	return m.Format == sl.SRGB8 && m.Samples == 1 && (m.RawBlits || m.Store.SRGBAsUnorm)
}

func (m *Image) createInfo(a *vk.Arena) *vk.ImageCreateInfo {
	info := vk.New(a, vk.ImageCreateInfo{
		ImageType: vk.ImageType2d, Format: m.Store.VulkanFormat(m.Format), Usage: m.Usage,
		Extent:    vk.Extent3D{Width: uint32(m.Width), Height: uint32(m.Height), Depth: uint32(m.Depth)},
		MipLevels: uint32(m.MipCount), ArrayLayers: uint32(m.LayerCount), Samples: vk.SampleCountFlags(m.Samples),
	})
	if !m.isExclusive() {
		info.SharingMode, info.QueueFamilyIndexCount, info.PQueueFamilyIndices = m.Store.sharing(a)
	}
	if m.Volume {
		info.ImageType = vk.ImageType3d
	}
	if m.Cube {
		info.Flags |= vk.ImageCreateCubeCompatibleBit
	}
	if m.Format != sl.SRGB8 || m.Samples > 1 {
		return info
	}
	// Naming the views' formats lets drivers keep the image compressed. Only making mips needs the third.
	srgb, unorm, packed := m.Store.VulkanFormat(sl.SRGB8), m.Store.VulkanFormat(sl.RGBA8), m.Store.VulkanFormat(sl.R32U)
	info.Flags |= vk.ImageCreateMutableFormatBit | vk.ImageCreateExtendedUsageBit
	info.PNext = unsafe.Pointer(vk.New(a, vk.ImageFormatListCreateInfo{
		ViewFormatCount: uint32(min(1+m.MipCount, 3)), PViewFormats: vk.Slice(a, srgb, unorm, packed),
	}))
	if m.IsSRGBInUnorm() {
		info.Format = unorm
	}
	return info
}

func (m *Image) checkLimits(info *vk.ImageCreateInfo) error {
	if format.Of(m.Format).IsCompressed() && !m.Store.HasBCFormats() {
		return fmt.Errorf("the device has no %v images; ask Device.HasBCFormats first", m.Format)
	}
	var limits vk.ImageFormatProperties
	r := m.Store.VK.GetPhysicalDeviceImageFormatProperties(m.Store.Physical, info.Format, info.ImageType, info.Tiling, info.Usage, info.Flags, &limits)
	maxExtent := limits.MaxExtent
	switch {
	case r == vk.ErrorFormatNotSupported:
		return fmt.Errorf("the device has no %v images of this shape", m.Format)
	case r != vk.Success:
		return r.Err("asking for the format's limits")
	case m.Width > int(maxExtent.Width) || m.Height > int(maxExtent.Height) || m.Depth > int(maxExtent.Depth):
		return fmt.Errorf("%s is past the device's limit of %d a side", m.size(), maxExtent.Width)
	case m.LayerCount > int(limits.MaxArrayLayers):
		return fmt.Errorf("%d layers are past the device's limit of %d", m.LayerCount, limits.MaxArrayLayers)
	case bits.OnesCount(uint(m.Samples)) != 1 || int(limits.SampleCounts)&m.Samples == 0:
		return fmt.Errorf("the device has no %v images with %d samples; 4 is the safe choice", m.Format, m.Samples)
	}
	if size := uint64(format.Of(m.Format).Size(m.Width, m.Height) * m.Depth * m.LayerCount * m.Samples); size > m.Store.MaxAllocation {
		return fmt.Errorf("%d bytes are past the device's limit of %d", size, m.Store.MaxAllocation)
	}
	return nil
}

func (m *Image) create() (err error) {
	if err := m.check(); err != nil {
		return err
	}
	var a vk.Arena
	defer a.Free()
	s := m.Store
	m.Aspect = vk.ImageAspectFlags(format.Of(m.Format).Aspects)
	m.chooseUsage()
	info := m.createInfo(&a)
	if err := m.checkLimits(info); err != nil {
		return err
	}
	m.Handle, err = vk.Create("creating it", func(out *vk.Image) vk.Result { return s.VK.CreateImage(s.Handle, info, out) })
	if err != nil {
		return err
	}
	var requirements vk.MemoryRequirements
	s.VK.GetImageMemoryRequirements(s.Handle, m.Handle, &requirements)
	m.allocation, err = s.Allocator.Allocate(requirements, memory.Device, true)
	if err != nil {
		return err
	}
	return s.VK.BindImageMemory(s.Handle, m.Handle, m.allocation.Memory, m.allocation.Offset).Err("binding its memory")
}
