import psioncrib


def test_a_sleep_lasts_as_many_ticks_as_on_the_machine():
    source = """PROC m:
      LOCAL a%,b%
      CALL($078B,0,2,0,1052,ADDR(a%)) :CALL($0189,0,0,{}) :CALL($078B,0,2,0,1052,ADDR(b%))
      PRINT b%-a%
    ENDP"""
    slept = [int(psioncrib.run(source.format(n), plain=True).text) for n in (0, 2, 3, 8)]
    assert slept == [0, 4, 4, 8]
