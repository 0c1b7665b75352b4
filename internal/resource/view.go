package resource

import (
	"fmt"
	"unsafe"

	"github.com/scoria/scoria/internal/hazard"
	"github.com/scoria/scoria/internal/vk"
	"github.com/scoria/scoria/shaders/sl"
)

type viewKey struct {
	part   hazard.Range
	format sl.Format
	shape  vk.ImageViewType
	usage  vk.ImageUsageFlags
}

// View returns a view for one usage, making it the first time. The caller holds a reference to the image.
func (p Part) View(shape vk.ImageViewType, usage vk.ImageUsageFlags) (vk.ImageView, error) {
	m, key := p.Image, viewKey{p.Range, p.Format, shape, usage}
	m.mu.Lock()
	defer m.mu.Unlock()
	if view, ok := m.views[key]; ok {
		return view, nil
	}
	return m.newView(key)
}

func (m *Image) newView(key viewKey) (vk.ImageView, error) {
	if err := m.Store.Enter(); err != nil {
		return 0, err
	}
	defer m.Store.Leave()
	format := key.format
	if key.usage == vk.ImageUsageStorageBit {
		format = storageFormat(format)
	}
	var a vk.Arena
	defer a.Free()
	info := vk.New(&a, vk.ImageViewCreateInfo{
		PNext: unsafe.Pointer(vk.New(&a, vk.ImageViewUsageCreateInfo{Usage: key.usage})),
		Image: m.Handle, ViewType: key.shape, Format: VulkanFormat(format), SubresourceRange: key.part.Vulkan(m.Aspect),
	})
	view, err := vk.Create("making a view of "+m.Name, func(out *vk.ImageView) vk.Result {
		return m.Store.VK.CreateImageView(m.Store.Handle, info, out)
	})
	if err == nil {
		m.views[key] = view
	}
	return view, err
}

var (
	filters    = [...]vk.Filter{sl.Linear: vk.FilterLinear, sl.Nearest: vk.FilterNearest}
	mipFilters = [...]vk.SamplerMipmapMode{sl.Linear: vk.SamplerMipmapModeLinear, sl.Nearest: vk.SamplerMipmapModeNearest}
	wraps      = [...]vk.SamplerAddressMode{
		sl.Repeat: vk.SamplerAddressModeRepeat, sl.ClampToEdge: vk.SamplerAddressModeClampToEdge,
		sl.Mirror: vk.SamplerAddressModeMirroredRepeat, sl.Border: vk.SamplerAddressModeClampToBorder,
	}
)

// CompareOp converts a valid comparison.
func CompareOp(c sl.Compare) vk.CompareOp {
	return [...]vk.CompareOp{
		sl.Less: vk.CompareOpLess, sl.Equal: vk.CompareOpEqual, sl.LessOrEqual: vk.CompareOpLessOrEqual, sl.Greater: vk.CompareOpGreater,
		sl.NotEqual: vk.CompareOpNotEqual, sl.GreaterOrEqual: vk.CompareOpGreaterOrEqual, sl.Always: vk.CompareOpAlways,
	}[c]
}

// Sampler returns the Vulkan sampler for a description. It lives as long as the device.
func (s *Store) Sampler(want sl.Sampler) (vk.Sampler, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if sampler, ok := s.samplers[want]; ok {
		return sampler, nil
	}
	return s.newSampler(want)
}

func (s *Store) newSampler(want sl.Sampler) (vk.Sampler, error) {
	if max(want.Filter, want.MipFilter) > sl.Nearest || max(want.WrapU, want.WrapV, want.WrapW) > sl.Border || want.Compare > sl.Always {
		return 0, fmt.Errorf("sampler %+v has a value that is none of the named ones", want)
	}
	if err := s.Enter(); err != nil {
		return 0, err
	}
	defer s.Leave()
	var a vk.Arena
	defer a.Free()
	info := vk.New(&a, vk.SamplerCreateInfo{
		MagFilter: filters[want.Filter], MinFilter: filters[want.Filter], MipmapMode: mipFilters[want.MipFilter],
		AddressModeU: wraps[want.WrapU], AddressModeV: wraps[want.WrapV], AddressModeW: wraps[want.WrapW],
		AnisotropyEnable: vk.Bool(want.Anisotropy > 1) & s.Features.SamplerAnisotropy,
		MaxAnisotropy:    min(float32(want.Anisotropy), s.Limits.MaxSamplerAnisotropy),
		CompareEnable:    vk.Bool(want.Compare != 0), CompareOp: CompareOp(want.Compare),
		MaxLod: vk.LodClampNone,
	})
	sampler, err := vk.Create("making a sampler", func(out *vk.Sampler) vk.Result { return s.VK.CreateSampler(s.Handle, info, out) })
	if err == nil {
		s.samplers[want] = sampler
	}
	return sampler, err
}
