package device

import "reflect"

// Shared returns the one value of a type that a device shares with its scopes. It starts as the zero value.
func Shared[T any](d *Device) *T {
	values, key := Root(d).shared, reflect.TypeFor[T]()
	value, found := values.Load(key)
	if !found {
		value, _ = values.LoadOrStore(key, new(T))
	}
	return value.(*T)
}
