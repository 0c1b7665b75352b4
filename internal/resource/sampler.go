package resource

import (
	"fmt"

	"github.com/scoria/scoria/internal/vk"
	"github.com/scoria/scoria/shaders/sl"
)

var (
	filters      = [...]vk.Filter{sl.Linear: vk.FilterLinear, sl.Nearest: vk.FilterNearest}
	mipFilters   = [...]vk.SamplerMipmapMode{sl.Linear: vk.SamplerMipmapModeLinear, sl.Nearest: vk.SamplerMipmapModeNearest}
	addressModes = [...]vk.SamplerAddressMode{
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
func (s *Store) Sampler(desc sl.Sampler) (vk.Sampler, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if sampler, ok := s.samplers[desc]; ok {
		return sampler, nil
	}
	return s.newSampler(desc)
}

func (s *Store) newSampler(desc sl.Sampler) (vk.Sampler, error) {
	if max(desc.Filter, desc.MipFilter) > sl.Nearest || max(desc.WrapU, desc.WrapV, desc.WrapW) > sl.Border || desc.Compare > sl.Always {
		return 0, fmt.Errorf("sampler %+v has a value that is none of the named ones", desc)
	}
	if err := s.Enter(); err != nil {
		return 0, err
	}
	defer s.Leave()
	var a vk.Arena
	defer a.Free()
	info := vk.New(&a, vk.SamplerCreateInfo{
		MagFilter: filters[desc.Filter], MinFilter: filters[desc.Filter], MipmapMode: mipFilters[desc.MipFilter],
		AddressModeU: addressModes[desc.WrapU], AddressModeV: addressModes[desc.WrapV], AddressModeW: addressModes[desc.WrapW],
		AnisotropyEnable: vk.Bool(desc.Anisotropy > 1) & s.Features.SamplerAnisotropy,
		MaxAnisotropy:    min(float32(desc.Anisotropy), s.Limits.MaxSamplerAnisotropy),
		CompareEnable:    vk.Bool(desc.Compare != 0), CompareOp: CompareOp(desc.Compare),
		MaxLod: vk.LodClampNone,
	})
	sampler, err := vk.Create("making a sampler", func(out *vk.Sampler) vk.Result { return s.VK.CreateSampler(s.Handle, info, out) })
	if err == nil {
		s.samplers[desc] = sampler
	}
	return sampler, err
}
