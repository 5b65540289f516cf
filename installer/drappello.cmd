@"%~dp0drappello-python\python.exe" -m drappello %*
