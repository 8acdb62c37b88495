from concurrent.futures import ThreadPoolExecutor

from threadpoolctl import ThreadpoolController

from dualsvm.solvers.threads import blas


def test_blas_gets_its_threads_back_when_the_first_solve_is_not_the_last():
    libraries = ThreadpoolController().select(user_api="blas")
    counts = lambda: {library["num_threads"] for library in libraries.info()}  # noqa: E731
    first, second = blas.one_thread(), blas.one_thread()
    with ThreadPoolExecutor(1) as one, ThreadPoolExecutor(1) as other:
        before = counts()
        one.submit(first.__enter__).result()
        other.submit(second.__enter__).result()
        one.submit(first.__exit__, None, None, None).result()
        assert 1 in counts()
        other.submit(second.__exit__, None, None, None).result()
        assert counts() == before
