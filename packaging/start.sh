#!/bin/sh
# Starts the program of this name in an unpacked archive, and tells its libraries where they now lie.
self=$(readlink -f "$0")
runtime=${self%/bin/*}/runtime

export OPAL_PREFIX="$runtime" PMIX_PREFIX="$runtime" PRTE_PREFIX="$runtime"
if [ "${self##*/}" = trigon ]; then
    export FONTCONFIG_FILE="${FONTCONFIG_FILE:-/etc/fonts/fonts.conf}"
    export XKB_CONFIG_ROOT="${XKB_CONFIG_ROOT:-/usr/share/X11/xkb}"
    export XLOCALEDIR="${XLOCALEDIR:-/usr/share/X11/locale}"
    export __EGL_VENDOR_LIBRARY_DIRS="${__EGL_VENDOR_LIBRARY_DIRS:-/etc/glvnd/egl_vendor.d:/usr/share/glvnd/egl_vendor.d}"
fi
exec "$runtime/bin/${self##*/}" "$@"
