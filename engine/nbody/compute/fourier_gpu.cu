#include "core/error.hpp"
#include "nbody/compute/fourier.hpp"

#include <cufft.h>

#include <string>

namespace trigon::nbody::cuda {
namespace {

void checkFft(cufftResult status)
{
    if (status != CUFFT_SUCCESS) {
        throw Error("The GPU failed in a Fourier transform, with cuFFT's status " +
                    std::to_string(static_cast<int>(status)) + '.');
    }
}

/// Made when it is first used, since that takes longer than a transform.
class Plan {
public:
    Plan(int side, cufftType type) : side_(side), type_(type) { checkFft(cufftCreate(&handle_)); }
    Plan(const Plan&) = delete;
    Plan& operator=(const Plan&) = delete;
    ~Plan() { cufftDestroy(handle_); }

    cufftHandle prepared(Memory& work)
    {
        if (!made_) {
            checkFft(cufftSetAutoAllocation(handle_, 0));
            checkFft(cufftMakePlan3d(handle_, side_, side_, side_, type_, &workBytes_));
            made_ = true;
        }
        if (workBytes_ > 0) {
            work.reserve(workBytes_);
            checkFft(cufftSetWorkArea(handle_, work.data()));
        }
        return handle_;
    }

private:
    int side_;
    cufftType type_;
    cufftHandle handle_ = 0;
    bool made_ = false;
    std::size_t workBytes_ = 0;
};

class GpuTransform : public FourierTransform {
public:
    explicit GpuTransform(int side) : forward_(side, CUFFT_R2C), inverse_(side, CUFFT_C2R) {}

    void forward(MeshView mesh) override
    {
        checkFft(cufftExecR2C(forward_.prepared(work_), mesh.values, asComplex(mesh)));
    }

    void inverse(MeshView mesh) override
    {
        checkFft(cufftExecC2R(inverse_.prepared(work_), asComplex(mesh), mesh.values));
    }

private:
    static cufftComplex* asComplex(MeshView mesh)
    {
        return reinterpret_cast<cufftComplex*>(mesh.values);
    }

    Memory work_{Device::Cuda};
    Plan forward_;
    Plan inverse_;
};

} // namespace

std::unique_ptr<FourierTransform> makeFourierTransform(int side)
{
    return std::make_unique<GpuTransform>(side);
}

} // namespace trigon::nbody::cuda
