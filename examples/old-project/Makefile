# As a project of 2016 would have it. CUDA 12 dropped the first target, and CUDA 13 the second.
TARGETS = -gencode arch=compute_35,code=sm_35 -gencode arch=compute_52,code=[sm_52,compute_52]

squares: squares.cu
	nvcc $(TARGETS) -o $@ $<
