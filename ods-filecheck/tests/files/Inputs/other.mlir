module @other {}
