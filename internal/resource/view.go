package resource

import (
	"unsafe"

	"github.com/scoria/scoria/internal/hazard"
	"github.com/scoria/scoria/internal/vk"
	"github.com/scoria/scoria/shaders/sl"
)

type viewKey struct {
	part     hazard.Range
	format   sl.Format
	viewType vk.ImageViewType
	usage    vk.ImageUsageFlags
}

// A cachedView is one of an image's views, and never changes.
type cachedView struct {
	key    viewKey
	handle vk.ImageView
}

// View returns a view for one usage, making it the first time. The caller holds a reference to the image.
func (p Subresource) View(viewType vk.ImageViewType, usage vk.ImageUsageFlags) (vk.ImageView, error) {
	m := p.Image
	key := viewKey{part: p.Range, format: p.Format, viewType: viewType, usage: usage}
	if last := m.lastView.Load(); last != nil && last.key == key {
		return last.handle, nil
	}
	m.mu.Lock()
	defer m.mu.Unlock()
	view := m.views[key]
	if view == nil {
		handle, err := m.newView(key)
		if err != nil {
			return 0, err
		}
		view = &cachedView{key: key, handle: handle}
		m.views[key] = view
	}
	m.lastView.Store(view)
	return view.handle, nil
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
	aspect := m.Aspect
	if key.usage == vk.ImageUsageSampledBit { // a shader can be given only one aspect
		aspect &^= vk.ImageAspectStencilBit
	}
	var a vk.Arena
	defer a.Free()
	info := vk.New(&a, vk.ImageViewCreateInfo{
		PNext: unsafe.Pointer(vk.New(&a, vk.ImageViewUsageCreateInfo{Usage: key.usage})),
		Image: m.Handle, ViewType: key.viewType, Format: m.Store.VulkanFormat(format), SubresourceRange: key.part.Vulkan(aspect),
	})
	return vk.Create("making a view of "+m.Name, func(out *vk.ImageView) vk.Result {
		return m.Store.VK.CreateImageView(m.Store.Handle, info, out)
	})
}
